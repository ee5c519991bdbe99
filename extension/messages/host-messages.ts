/** The unions of all requests to the host and all of its replies. */
import type * as answers from "../wire/answers";
import type * as camera from "../wire/camera";
import type * as library from "../wire/library";
import type * as memory from "../wire/memory";
import type * as page from "../wire/page";
import type * as pdf from "../wire/pdf";
import type * as profile from "../wire/profile";
import type * as related from "../wire/related";
import type * as salience from "../wire/salience";
import type * as session from "../wire/session";
import type * as summary from "../wire/summary";

export type HostRequest =
  | session.Request
  | library.Request
  | page.Request
  | pdf.Request
  | summary.Request
  | memory.Request
  | answers.Request
  | related.Request
  | salience.Request
  | profile.Request
  | camera.Request;
export type HostReply =
  | Exclude<session.Reply, session.Chunk>
  | library.Reply
  | pdf.Reply
  | summary.Reply
  | memory.Reply
  | answers.Reply
  | related.Reply
  | salience.Reply
  | profile.Reply
  | camera.Reply;

/** A request as its sender writes it: the background numbers those that expect an answer. */
export type Unnumbered<Request = HostRequest> = Request extends unknown ? Omit<Request, "id"> : never;
