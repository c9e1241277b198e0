/**
 * Marks text for translation, and fills in its `%(name)s` placeholders. For another language, the
 * server replaces the messages in the built script: see `apps/pages/scripts.py`.
 */

declare global {
  /** Which form of a plural the page's language uses. A translated script begins with it. */
  var pluralForm: ((count: number) => number) | undefined;
}

type Placeholder<Message> = Message extends `${string}%(${infer Name})s${infer Rest}`
  ? Name | Placeholder<Rest>
  : never;

/** The type check demands a value for each placeholder. */
type Values<Name extends string> = [Name] extends [never] ? [] : [Record<Name, string | number>];

/** The extractor finds only text that is written out in the call. */
type Literal<Message> = string extends Message ? never : Message;

export function gettext<Message extends string>(
  message: Literal<Message>,
  ...[values]: Values<Placeholder<Message>>
): string {
  return fill(message, values);
}

/** For words that mean different things in different places. */
export function pgettext<Message extends string>(
  _context: string,
  message: Literal<Message>,
  ...[values]: Values<Placeholder<Message>>
): string {
  return fill(message, values);
}

/** `count` picks the form by the language's own rule, and fills `%(count)s`. */
export function ngettext<Message extends string>(
  singular: Literal<Message>,
  plural: Literal<Message>,
  count: number,
  ...[values]: Values<Exclude<Placeholder<Message>, "count">>
): string {
  return fill(count === 1 ? singular : plural, Object.assign({ count }, values));
}

/** What a translated script calls in place of `ngettext`. */
function choose(forms: string[], count: number, values?: Record<string, string | number>): string {
  return fill(forms[globalThis.pluralForm?.(count) ?? 0] ?? "", { count, ...values });
}

/** The build makes every call through this, since minifying keeps the names of properties. */
export const marked = { gettext, pgettext, ngettext, choose };

function fill(message: string, values: Record<string, string | number> = {}): string {
  return message.replace(/%\((\w+)\)s/g, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

export function language(): string {
  return globalThis.document?.documentElement.lang || "en";
}

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(language(), options);
}

export function formatOrdinal(number: number): string {
  // Translators: A rank, such as 1st, by Unicode's name for its form. Leave the forms that your language lacks.
  const other = pgettext("ordinal: other", "%(number)sth", { number });
  const forms = {
    zero: pgettext("ordinal: zero", "%(number)sth", { number }),
    one: pgettext("ordinal: one", "%(number)sst", { number }),
    two: pgettext("ordinal: two", "%(number)snd", { number }),
    few: pgettext("ordinal: few", "%(number)srd", { number }),
    many: pgettext("ordinal: many", "%(number)sth", { number }),
    other,
  };
  return forms[new Intl.PluralRules(language(), { type: "ordinal" }).select(number)];
}

/** With its plus or minus, unless it is zero. */
export function formatChange(value: number): string {
  return formatNumber(value, { signDisplay: "exceptZero" }).replace("-", "−");
}

/** From a number between 0 and 100. */
export function formatPercent(value: number): string {
  return formatNumber(value / 100, { style: "percent" });
}

/** Placing points, as in chess and on the server's pages: 2½. */
export function formatPoints(points: number): string {
  if (Number.isInteger(points)) return formatNumber(points);
  return `${points > 1 ? formatNumber(Math.floor(points)) : ""}½`;
}

/** "a, b, c" */
export function formatList(items: string[]): string {
  return new Intl.ListFormat(language(), { style: "narrow" }).format(items);
}

/** Whole sentences, one after another. Any of them may begin with a card's name, in lower case. */
export function sentences(...items: (string | false | undefined)[]): string {
  const capitalise = (text: string) => text.charAt(0).toLocaleUpperCase(language()) + text.slice(1);
  return items.flatMap((text) => (text ? capitalise(text) : [])).join(" ");
}
