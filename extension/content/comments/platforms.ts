/** Markup that is known exactly. The first platform whose `item` and `body` are on the page is used. */
export interface Platform {
  name: string;
  /** One post. The other selectors are looked up inside it, except `opening`. */
  item: string;
  body: string;
  author: string;
  /** Parts of the body to leave out. */
  omit?: string;
  /** For threads: the opening post's text, or "first" where it is marked up like the replies. */
  opening?: string;
  /** An attribute, on the item or inside it, that holds its level. */
  indent?: string;
  /** The link to the article that a thread is about. */
  subject?: string;
}

export const PLATFORMS: readonly Platform[] = [
  {
    name: "Hacker News",
    item: "tr.comtr",
    body: ".commtext",
    author: ".hnuser",
    omit: ".reply",
    opening: ".fatitem .toptext, .fatitem .commtext, .fatitem .titleline",
    indent: "indent",
    subject: ".fatitem .titleline > a",
  },
  {
    name: "Reddit",
    item: "shreddit-comment",
    body: '[slot="comment"]',
    author: 'a[href*="/user/"]',
    opening: 'shreddit-post [slot="text-body"]',
    subject: "shreddit-post[content-href]",
  },
  {
    name: "Old Reddit",
    item: ".commentarea .thing.comment",
    body: ".usertext-body",
    author: ".author",
    opening: "#siteTable a.title, #siteTable .usertext-body",
    subject: "#siteTable a.title",
  },
  {
    name: "Discourse",
    item: ".topic-post, .crawler-post",
    body: ".cooked, .post",
    author: ".names .first, .creator [itemprop=name]",
    omit: ".quote > .title",
    opening: "first",
  },
  { name: "GitHub Gist", item: ".gist-content .timeline-comment", body: ".comment-body", author: ".author" },
  {
    name: "GitHub",
    item: '.timeline-comment, .react-issue-comment, [data-testid="issue-body"]',
    body: ".comment-body, .markdown-body",
    author: '.author, [data-testid="avatar-link"], [data-testid="issue-body-header-author"]',
    opening: "first",
  },
  {
    name: "Stack Exchange",
    item: "#answers .answer, #mainbar li.comment",
    body: ".js-post-body, .comment-copy",
    author: '.user-details[itemprop="author"] a, .comment-user',
    opening: "#question .js-post-body",
  },
  {
    name: "XenForo",
    item: "article.message--post, li.message[data-author]",
    body: ".bbWrapper, .messageText",
    author: ".username",
    omit: ".bbCodeBlock-title, .bbCodeBlock-expandLink, .attribution, .quoteExpand",
    opening: "first",
  },
  {
    name: "phpBB",
    item: ".post:has(> .inner > .postbody)",
    body: ".postbody .content",
    author: ".username, .username-coloured, .author strong",
    opening: "first",
  },
  {
    name: "Invision",
    item: "article.cPost, article.ipsEntry--post",
    body: '[data-role="commentContent"]',
    author: ".cAuthorPane_author, .ipsEntry__username",
    omit: ".ipsQuote_citation",
    opening: "first",
  },
  {
    name: "NodeBB",
    item: '[component="post"]',
    body: '[component="post/content"]',
    author: "a[data-username]",
    opening: "first",
  },
  {
    name: "Flarum",
    item: "article:has(.Post-body)",
    body: ".Post-body",
    author: ".PostUser-name",
    opening: "first",
  },
  { name: "LessWrong", item: ".comments-node", body: ".CommentBody-root", author: ".CommentUserName-author" },
  {
    name: "Substack",
    item: ".comment-list .comment:has(.pencraft)",
    body: ".comment-body",
    author: '.comment-author-name, span > a[href*="substack.com/profile/"]',
  },
  { name: "DEV", item: ".single-comment-node", body: ".comment__body", author: ".js-comment-username" },
];
