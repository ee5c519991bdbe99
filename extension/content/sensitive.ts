/** Password and payment fields. A page that shows one is not recorded. */
const SENSITIVE = [
  'input[type="password" i]',
  'input[autocomplete*="-password" i]',
  'input[autocomplete*="one-time-code" i]',
  ':is(input, select)[autocomplete^="cc-" i]',
  ':is(input, select)[autocomplete*=" cc-" i]',
  ...["cardnumber", "card-number", "card_number", "ccnum", "cvv", "cvc"].flatMap((name) => [
    `input[name*="${name}" i]`,
    `input[id*="${name}" i]`,
  ]),
  'input[name="iban" i]',
  // Payment providers keep their fields in frames of their own.
  'iframe[title*="secure" i]:is([title*="payment" i], [title*="card" i])',
  'iframe[title*="card number" i]',
  'iframe[name^="braintree-hosted-field"]',
].join();

/** "Show password" turns a field into a plain one; it is still the same field. */
const known = new WeakSet<Element>();

/** Drawn anywhere on the page, in view or not. */
export function hasSensitiveField(shadowRoots: readonly ShadowRoot[]): boolean {
  let found = false;
  for (const root of [document, ...shadowRoots]) {
    // The live lists are cached by the browser, so a page without fields costs nothing.
    const fields =
      root === document
        ? ["input", "select", "iframe"].flatMap((tag) => [...document.getElementsByTagName(tag)])
        : root.querySelectorAll("input, select, iframe");
    for (const field of fields) {
      if (!known.has(field) && !field.matches(SENSITIVE)) continue;
      known.add(field);
      found ||= isDrawn(field);
    }
  }
  return found;
}

function isDrawn(field: Element): boolean {
  if (!field.checkVisibility({ visibilityProperty: true })) return false;
  const { width, height, right } = field.getBoundingClientRect();
  return width > 2 && height > 2 && right + scrollX > 0;
}
