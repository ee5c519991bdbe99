/** Signs in a page's markup that it is private. A newspaper that one is signed in to is not. */
import type { PrivateSign } from "../../../messages/unrecorded";
import { saysNoindex } from "../../../sites/private-signs";

const SIGN_OUT = ["logout", "log-out", "log_out", "logoff", "signout", "sign-out", "sign_out"]
  .flatMap((word) =>
    ["a[href", "form[action", ":is(a, button)[id", "[data-testid"].map((start) => `${start}*="${word}" i]`),
  )
  .join();
const SIGN_OUT_WORDS =
  /^(?:(log|sign) ?(out|off)|abmelden|(aus|uit)loggen|(se )?déconne(cter|xion)|cerrar sesión|esci|sair|logg?a? u[td]|wyloguj( się)?|выйти|çıkış yap|ログアウト|退出登录|登出|로그아웃)$/i;
const ROBOTS = 'meta:is([name="robots" i], [name="googlebot" i])';
/** Applications that say so themselves: Confluence and Jira, Nextcloud, WordPress, a private GitHub repository. */
const PRIVATE_APPLICATION = `meta[name="ajs-remote-user"][content]:not([content=""]), head[data-user], body.wp-admin,
  meta[name="octolytics-dimension-repository_public"][content="false"]`;
/** Tags that only a published work has: a date of publication, a citation, a public GitHub repository. */
const PUBLICATION = `meta:is([property="article:published_time"], [name="citation_title"],
  [name="octolytics-dimension-repository_public"][content="true"])`;
/** The schema.org types of a published work. `WebSite`, `WebPage` and `Organization` fit any page of a site. */
const WORK = String.raw`(\w*Article|\w*Posting|QAPage|Recipe|HowTo|Review)`;
const WORK_IN_JSON = new RegExp(String.raw`"@type"\s*:\s*(\[[^\]]{0,200})?"${WORK}"`);
const WORK_IN_MICRODATA = new RegExp(String.raw`schema\.org/${WORK}\b`);

export function signsInPage(page: Document): PrivateSign[] {
  if (page.querySelector(PRIVATE_APPLICATION)) return ["signed-in"];
  const isNoindex = [...page.querySelectorAll<HTMLMetaElement>(ROBOTS)].some(({ content }) =>
    saysNoindex(content),
  );
  if ((isNoindex || !isPublished(page)) && offersSignOut(page)) return ["signed-in"];
  return isNoindex ? ["noindex"] : [];
}

/** Whether this very page is described for sharing. A site's template puts its own tags on private pages too. */
function isPublished(page: Document): boolean {
  const all = (selector: string) => [...page.querySelectorAll(selector)];
  const og = (name: string) =>
    page.querySelector<HTMLMetaElement>(`meta[property="og:${name}"]`)?.content.trim().toLowerCase();
  return (
    page.querySelector(PUBLICATION) !== null ||
    (og("type") === "article" && Boolean(og("title")) && og("title") !== og("site_name")) ||
    all('script[type="application/ld+json"]').some(({ textContent }) => WORK_IN_JSON.test(textContent)) ||
    all("[itemtype]").some((item) => WORK_IN_MICRODATA.test(item.getAttribute("itemtype") ?? ""))
  );
}

function offersSignOut(page: Document): boolean {
  const controls = page.querySelectorAll("a, button, [role=menuitem]");
  const signsOut = (control: Element) =>
    !control.closest("p") && (control.matches(SIGN_OUT) || SIGN_OUT_WORDS.test(control.textContent.trim()));
  return [...controls].some(signsOut) || page.querySelector(`:is(${SIGN_OUT}):not(a)`) !== null;
}
