/** Password and payment fields. A page that shows one is not recorded. */
import { placementOf } from "./placement";
import { openOrClosedRoot } from "./shadow-roots";

const NAMES = ["password", "passwd", "passcode", "creditcard", "ccnum", "cvv", "cvc", "sortcode"];
const NUMBERS = ["card", "account", "routing"].flatMap((kind) =>
  ["", "-", "_"].map((joint) => `${kind}${joint}number`),
);
const LABELS = [
  "card number",
  "account number",
  "sort code",
  "social security",
  "cvc",
  "cvv",
  "kartennummer",
  "numéro de carte",
  "número de tarjeta",
  "número de la tarjeta",
];

const SENSITIVE = [
  'input[type="password" i]',
  'input[autocomplete*="-password" i]',
  'input[autocomplete~="username" i]', // the first step of a sign-in that asks for the password next
  'input[autocomplete*="one-time-code" i]',
  ':is(input, select)[autocomplete^="cc-" i]',
  ':is(input, select)[autocomplete*=" cc-" i]',
  ...[...NAMES, ...NUMBERS].map((name) => `input:is([name*="${name}" i], [id*="${name}" i])`),
  ...["iban", "pin", "otp", "ssn"].map((name) => `input:is([name="${name}" i], [id="${name}" i])`),
  ...LABELS.map((label) => `input:is([placeholder*="${label}" i], [aria-label*="${label}" i])`),
  // Payment providers keep their fields in frames of their own, titled in the page's language.
  'iframe[title*="secure" i]:is([title*="payment" i], [title*="card" i])',
  'iframe[title*="card number" i]',
  'iframe[name^="braintree-hosted-field"]',
  'iframe[src^="https://js.stripe.com/"][src*="elements-inner-"]:is([src*="-card"], [src*="-payment-"])',
  'iframe[src*="/securedfields/"]',
].join();

const NAME_FIELD = 'input:is(:not([type]), [type="text" i], [type="email" i], [type="tel" i])';

/** Fields once seen as sensitive. They stay so after "Show password" makes them plain text fields. */
const known = new WeakSet<Element>();

/**
 * The fields that scrolling could show. A sign-in form counts only near the screen, since public pages keep one
 * in a footer or a sidebar. Any other field marks the whole page as private.
 */
export function shownFields(shadowRoots: readonly ShadowRoot[]): Element[] {
  // Every root is searched, so that each field is known before it can be unmasked.
  return [...new Set([document, ...shadowRoots, ...focusedRoots(document)])].flatMap(shownIn);
}

/** Whether the field is in a sign-in form: a user name with one existing password, or a user name alone. */
export function isSignInField(field: Element): boolean {
  if (field.matches('input[autocomplete~="username" i]')) return true;
  const form = field.closest("form, dialog") ?? field.parentElement?.parentElement;
  if (!form || form.localName === "body" || form.localName === "html") return false;
  const secrets = [...form.querySelectorAll(`input:is(${SENSITIVE}):not([autocomplete~="username" i])`)];
  const isPassword = field.matches('[type="password" i]:not([autocomplete~="new-password" i])');
  return isPassword && secrets.length === 1 && form.querySelector(NAME_FIELD) !== null;
}

/** A root that was attached since the last scan is found as soon as the user is in it. */
function focusedRoots({ activeElement }: DocumentOrShadowRoot): ShadowRoot[] {
  const root = activeElement && openOrClosedRoot(activeElement);
  return root ? [root, ...focusedRoots(root)] : [];
}

function shownIn(root: Document | ShadowRoot): Element[] {
  // The live lists are cached by the browser, so a page without fields costs nothing.
  const candidates =
    "getElementsByTagName" in root
      ? ["input", "select", "iframe", "frame"].flatMap((tag) => [...root.getElementsByTagName(tag)])
      : [...root.querySelectorAll("input, select, iframe")];
  return candidates.flatMap((element) => {
    if (element.matches(SENSITIVE) || isMasked(element)) known.add(element);
    const framed = (element as Partial<HTMLIFrameElement>).contentDocument; // null for another site's
    const fields = known.has(element) ? [element] : framed ? shownIn(framed) : [];
    const placement = fields.length > 0 ? placementOf(element) : "hidden";
    return fields.filter((field) => placement === "near" || (placement === "far" && !isSignInField(field)));
  });
}

/** Banks mask plain fields by style, to keep password managers out. */
function isMasked(field: Element): boolean {
  if (!field.matches('input:is(:not([type]), [type="text" i], [type="tel" i], [type="number" i])'))
    return false;
  return /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));
}
