import type { Box } from "../model/outline";

/** A comment, or a thread's opening post, as a finder sees it. */
export interface Post {
  /** All of it: heading, text, buttons, and on many sites its replies. */
  item: Box;
  /** Its text. */
  body: Box;
  /** Parts of the body that are not what the commenter wrote. */
  omitted: Box[];
  author: Box | undefined;
  /** Its level, on sites that indent replies without nesting them. */
  indent?: number;
}

export interface Finding {
  /** In document order. */
  comments: Post[];
  /** In a thread, the text that the comments answer. */
  opening?: Box;
  /** The address of the article that the thread links to. */
  subject?: string;
}
