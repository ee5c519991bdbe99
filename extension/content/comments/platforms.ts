/** Markup that is known exactly. The first platform whose `item` and `body` are on the page is used. */
export interface Platform {
  name: string;
  /** One post. The other selectors are looked up inside it, except those that are about the whole page. */
  item: string;
  body: string;
  author: string;
  /** Parts of the body to leave out. */
  omit?: string;
  /** For threads: the opening post's text, or "first" where it is marked up like the replies. */
  opening?: string;
  /** The name of who wrote an opening post that is not "first". */
  opener?: string;
  /** The mark on a post by the article's author. */
  byAuthor?: string;
  /** Replies are not nested, but state their level. */
  isFlat?: boolean;
  /** Replies may lie outside their parent, set in from the margin. */
  isIndented?: boolean;
  /** For threads that unload posts as you scroll: selectors for any post, the opening post and the title. */
  numbering?: { any: string; first: string; title: string };
  /** The link to a page with the rest of the comments. */
  more?: string;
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
    opening: ".fatitem .toptext, .fatitem .commtext, .fatitem .titleline > a",
    opener: ".fatitem .hnuser",
    isFlat: true,
    subject: ".fatitem .titleline > a",
  },
  {
    name: "Reddit",
    item: "shreddit-comment",
    body: '[slot="comment"]',
    author: 'a[href*="/user/"]',
    opening: 'shreddit-post [slot="title"], shreddit-post [slot="text-body"]',
    opener: "shreddit-post .author-name",
    subject: "shreddit-post[content-href]:has(h1)",
  },
  {
    name: "Old Reddit",
    item: ".commentarea .thing.comment",
    body: ".usertext-body",
    author: ".author",
    opening: "#siteTable a.title, #siteTable .usertext-body",
    byAuthor: ".author.submitter",
    subject: ".comments-page #siteTable a.title",
  },
  {
    name: "Lobsters",
    item: ".comments_subtree:has(> .comment[data-shortid])",
    body: ".comment_text",
    author: '.byline a[href^="/~"], .byline a[href^="/u/"]',
    byAuthor: ".user_is_author",
    opening: ".story .link > a, .story_text",
    subject: ".story .link > a.u-url",
  },
  {
    name: "Discourse",
    item: ".topic-post, .crawler-post",
    body: ".cooked, .post",
    author: ".names .first, .creator [itemprop=name]",
    omit: ".quote > .title",
    numbering: {
      any: '.topic-post[data-post-number], [data-post-number] > .topic-post, .topic-post > [id^="post_"]',
      first: '[data-post-number="1"], #post_1',
      title: "#topic-title h1, .fancy-title",
    },
    opening: "first",
  },
  {
    name: "utterances",
    item: "main.timeline > article.timeline-comment",
    body: ".markdown-body",
    author: ".comment-meta strong",
  },
  {
    name: "giscus",
    item: ".gsc-comment, .gsc-reply",
    body: ".gsc-comment-content, .gsc-reply-content",
    author: ".gsc-comment-author .link-primary, .gsc-reply-author .link-primary",
  },
  { name: "Disqus", item: "#post-list li.post", body: ".post-message", author: ".post-byline .author" },
  {
    name: "Coral",
    item: ".coral-comment",
    body: ".coral-comment-content",
    author: ".coral-comment-username",
    isFlat: true,
  },
  {
    name: "Ghost",
    item: '[data-testid="comment-component"]',
    body: ".gh-comment-content",
    author: "h4",
    isIndented: true,
  },
  {
    name: "wpDiscuz",
    item: ".wpd-comment",
    body: ".wpd-comment-text",
    author: ".wpd-comment-author",
    byAuthor: ".wpd-blog-post_author",
  },
  {
    name: "Isso",
    item: ".isso-comment",
    body: ".isso-text",
    author: ".isso-author",
    byAuthor: ".isso-is-page-author",
  },
  {
    name: "Remark42",
    item: '[id^="remark42__comment-"]',
    body: ".comment__text, .raw-content",
    author: ".comment__username, button",
    isIndented: true,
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
    omit: ".codebox > p",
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
    item: ":is(.comment-list, .comment-list-container) .comment:has(.pencraft)",
    more: "a.more-comments",
    body: ".comment-body",
    omit: ".show-all-toggle",
    author: '.comment-author-name, span > a[href*="substack.com/profile/"]',
  },
  { name: "DEV", item: ".single-comment-node", body: ".comment__body", author: ".js-comment-username" },
  {
    name: "Blogger",
    item: "#comment-holder li.comment",
    body: ".comment-content",
    author: "cite.user",
    byAuthor: "cite.blog-author",
  },
  {
    name: "WordPress",
    item: ".wp-block-comment-template li.comment",
    body: ".wp-block-comment-content",
    author: ".wp-block-comment-author-name",
  },
];
