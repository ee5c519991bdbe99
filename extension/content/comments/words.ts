/** Patterns for the class names (`_NAME`) and the visible text that identify comments and their parts. */

/** Matches any of the alternatives as a whole word of a name that went through `wordsOf`. */
function anyOf(alternatives: string): RegExp {
  return new RegExp(` (?:${alternatives.trim().split(/\s+/).join("|")}) `);
}

/** "CommentItem_body" gives " comment item body ". A "|" separates one class from the next. */
export function wordsOf(name: string): string {
  const spaced = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return ` ${spaced.replace(/\s+/g, " | ").replace(/[^a-z|]+/g, " ")} `;
}

export const COMMENT_NAME =
  /comment(?!ary|at)|[kc]omment[ae]r|[kc]oment|komment|reactie|yorum|pinglun|disqus|\b(?:cmts?|replies|responses)\b/i;
export const POST_NAME = anyOf("\\w*comment reply answer response komm?entar comentario commentaire");
export const FORUM_NAME = /forum|topic|thread|discussion/i;
/** Lists that resemble the comments but are not, such as "recent comments" or a live blog. */
export const DECOY_NAME =
  /(?:recent|latest|last|top|popular|neueste|derniers) ?[ck]omment(?:s|are|aires) (?!node)| (?:sidebar|related|recommended|similar|teasers?|testimonials?|faqs?|live ?(?:blog|ticker|updates?|feed)|products?) /;
export const BY_AUTHOR_NAME =
  /bypostauthor|blog-author|by-(?:node|post)-author|(?:^|\s)(?:submitter|topic-owner|is-author|is-op)(?:$|\s)/;
export const BY_AUTHOR_BADGE =
  /^\W*(?:(?:post )?author|autor(?:in)?|auteur|op|(?:thread|topic) starter)\W*$/i;
export const FORM_NAME = /respond(?:$|\s)|comments?[_-]?form(?:$|\s)|pingback|trackback/i;
export const BODY_NAME = anyOf(
  `(?:comment|comm|post|message|msg|user)?(?:body|content|text|texte|texto|copy|txt) message cooked prose markdown`,
);
/** The preview or the remainder of a comment that is folded behind "Read more". */
export const TEXT_PART_NAME = anyOf(
  "teaser excerpt preview intro lead short truncated rest remainder remaining more full extended expanded continued",
);
export const AUTHOR_NAME = anyOf(
  `fn nick(?:name)? \\w*user(?:name)? name \\w*author(?:name)? commenter poster creator autor[e]? auteur pseudo benutzer(?:name)? usuario`,
);
/** The parts of a post around its text: byline, date, votes and buttons. */
export const TRIMMING_NAME =
  anyOf(`meta(?:data)? author avatar vcard byline date time(?:stamp)? posted actions?
  links likes? votes? voting rating footer head(?:er)? permalink says username submitted toolbar buttons reactions
  share toggle badges? edited tagline reply`);
export const SIGNATURE_NAME = anyOf("signature sig signatur postprofile userinfo");
export const PROFILE_ADDRESS =
  /(?:^|\/)(?:users?|u|members?|memberlist|profiles?|profil|people|mitglied(?:er)?|usuario)(?:\/.|\.php|\?)|\/[@~][\w.-]+\/?(?:$|\?)|[?;&](?:showuser|action=profile)/i;

const CLOCK_OR_DAY = String.raw`\b\d{1,2}[:h]\d\d(?!\d)|\b\d{1,4}[./-] ?\d{1,2}[./-] ?\d{2,4}\b|\d ?[年月년월] ?\d`;
const SPELLED_DAY = String.raw`\b\d{1,2}(?:\.|st|nd|rd|th)?,? (?:de )?(?:\p{L}{3,10}\.?,? (?:de )?)?(?:19|20)\d\d\b|^(?=.*\d)(?:\d{1,2} )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}{0,6}(?: \d{1,4})?$`;
const AGE = String.raw`\b(?:ago|yesterday|geleden|temu|önce|atrás)\b|\b(?:vor|il y a|hace|há) (?:\d|ein|un)|\d \p{L}+ (?:fa|sedan|siden)\b|назад|[分時时天日月年間钟]前|^\W*\d{1,2} ?(?:[mhdwy]|mo|min|hrs?|yrs?)\W*$`;
export const DATE_TEXT = new RegExp(`${CLOCK_OR_DAY}|${SPELLED_DAY}|${AGE}`, "iu");
export const REPLY_TEXT =
  /^\W*(?:reply|quote|antworten|zitieren|répondre|citer|responder|citar|rispondi|reageer|beantwoorden|svara?|odpowiedz|yanıtla|ответить|цитировать|回复|回覆|返信|답글)\W*$|^(?:re|aw): /i;
export const COMMENTS_HEADING =
  /^(?:[\d(),.\s]|all |top |reader |leser)*(?:comments?|responses?|replies|(?:thoughts?|responses?|replies|comments?) (?:on|to) .*|discussion|komm?ent\p{L}+|comm?ent[aá]\p{L}*[sro]|commenti|reacties?|yorum(?:lar)?|коммент\p{L}+|[条件の]*(?:评论|留言|コメント)|댓글)[\d(),.:\s]*$/iu;
/** The words before and after a name, as in "Posted by Ann on 3 May" and "Ann says:". */
export const BEFORE_NAME =
  /^[^\p{L}\p{N}[]*(?:(?:(?:posted|submitted|written|comment) )?(?:by|von|par|por|door)(?::\s*|\s+|$))?/iu;
export const AFTER_NAME =
  /(?:^|\s+)(?:says?|said|wrote|writes|sagte?|schrieb|meint|(?:a )?dit|(?:ha )?detto|dijo|zei|dice|disse|zegt|(?:on|at|am|le) .*\d.*|[|·•—–].*)[\s:.…]*$|[\s:,]+$/i;
/** What sites call everyone who gives no name, or whose account has gone. */
export const PLACEHOLDER_NAME =
  /^[[(]?(?:anon|anon[iy]m(?:ous|e|o|ní|owy)?|an[óô]nimo|anoniem|anonymous (?:user|coward|reader|guest)|guest|gast|invité|invitado|ospite|visitor|unknown|unbekannt|unregistered|nobody|no name|(?:comment )?(?:deleted|removed)(?: user| account| member)?|gelöscht|аноним(?:но|ный)?|гость|匿名(?:用户)?|名無し(?:さん)?|익명)[\])]?(?: ?\((?:not verified|guest|nicht überprüft|non vérifié)\))?$/iu;
/** Widgets that sites put inside a comment's body. */
export const WIDGET_NAME = /(?:^|[\s-])comment-likes?(?:$|[\s-])/;
/** Labels that appear beside a comment and could be mistaken for its author's name. */
export const NOT_A_NAME =
  /^(?:(?:post )?author|autor(?:in)?|auteur|op|on|at|am|le|in|permalink|link|report|share|edit|like|follow|o(?:n|ff)line|asked|answered|edited|commented|[a-z]|\d+ .*|[\P{L}]*)$/iu;
