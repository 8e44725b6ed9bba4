import { isDeepStrictEqual } from "node:util";

/**
 * How a JSON schema of today fails a program that was written against the released one. What a program sends must
 * still be taken, and mean the same; what it gets must still be there, with the same type.
 */
export function schemaBreaks(released, current, direction: "sent" | "got", place = "") {
  if (current === undefined) return [`${place} is gone`];
  const variants = current.anyOf ?? current.oneOf;
  if (variants) {
    const each = variants.map((variant) => schemaBreaks(released, variant, direction, place));
    return direction === "sent" && each.some((breaks) => breaks.length === 0) ? [] : each.flat();
  }
  const faults = [
    ...lacking(current.enum ?? released.enum, released.enum).map((value) => `has lost the value ${value}`),
    ...(direction === "sent" ? refusals(released, current) : surprises(released, current)),
  ];
  const fields = Object.entries(released.properties ?? {});
  return [
    ...faults.map((fault) => `${place} ${fault}`),
    ...fields.flatMap(([name, field]) =>
      schemaBreaks(field, current.properties?.[name], direction, `${place}.${name}`),
    ),
    ...(released.items ? schemaBreaks(released.items, current.items, direction, `${place}[]`) : []),
  ];
}

function refusals(released, current) {
  const isTighter = (limit, sign) => sign * current[limit] > sign * (released[limit] ?? -sign * Infinity);
  const isNew = (key) => current[key] !== undefined && !isDeepStrictEqual(current[key], released[key]);
  return [
    ...(admits(current, released) ? [] : ["takes fewer types"]),
    ...lacking(released.required, current.required).map((name) => `now needs ${name}`),
    ...["minimum", "exclusiveMinimum", "minLength", "minItems"].filter((limit) => isTighter(limit, 1)).map(narrowed),
    ...["maximum", "exclusiveMaximum", "maxLength", "maxItems"].filter((limit) => isTighter(limit, -1)).map(narrowed),
    ...["pattern", "format", "const", "multipleOf"].filter(isNew).map(narrowed),
    ...(current.enum && !released.enum ? [narrowed("enum")] : []),
    // A default may leave the schema for the code, where it depends on another field.
    ...(released.default !== undefined && isNew("default") ? ["has another default"] : []),
  ];
}

function surprises(released, current) {
  return [
    ...(admits(released, current) ? [] : ["may be of another type"]),
    ...lacking(current.required, released.required).map((name) => `may lack ${name}`),
  ];
}

const narrowed = (keyword) => `is narrowed by ${keyword}`;
const lacking = (have = [], wanted = []) => wanted.filter((each) => !have.includes(each));

function admits({ type: wide }, { type: narrow }) {
  if (wide === undefined) return true;
  const types = [wide].flat();
  return lacking(types.includes("number") ? [...types, "integer"] : types, [narrow].flat()).length === 0;
}

const objectOf = (fields) => ({
  properties: Object.fromEntries(fields.map(([name, schema]) => [name, schema])),
  required: fields.filter(([, , isRequired]) => isRequired).map(([name]) => name),
});
const contentOf = ({ content = {} }) => objectOf(Object.entries(content).map(([type, { schema }]) => [type, schema]));

/** Each route of an OpenAPI document as two schemas: all that is sent to it, and all that is got from it. */
function routesOf(document) {
  const resolve = (_, value) =>
    value?.$ref ? { ...document.components.schemas[value.$ref.split("/").pop()], ...value, $ref: undefined } : value;
  const paths = JSON.parse(JSON.stringify(document.paths, resolve));
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { operationId, security, parameters = [], requestBody, responses }]) => {
      const credentials = security?.length ? security.map((way) => Object.keys(way).join() || "none") : ["none"];
      const sent = objectOf([
        ["operationId", { enum: [operationId] }],
        ["credential", { enum: credentials }],
        ...parameters.map((each) => [`${each.in}:${each.name}`, each.schema, each.required]),
        ...(requestBody ? [["body", contentOf(requestBody), requestBody.required]] : []),
      ]);
      const got = objectOf(Object.entries(responses).map(([status, reply]) => [status, contentOf(reply)]));
      return [`${method.toUpperCase()} ${path}`, { sent, got }];
    }),
  );
  return new Map(routes);
}

export function apiBreaks(released, current) {
  const routes = routesOf(current);
  return [...routesOf(released)].flatMap(([name, route]) =>
    routes.has(name)
      ? ["sent", "got"].flatMap((way) => schemaBreaks(route[way], routes.get(name)[way], way, `${name} `))
      : [`${name} is gone`],
  );
}

/** A command of Commander's as the schema of what may be typed. A flag's `type` lists how many values it takes. */
export function commandSchema(command) {
  const valueSchema = (each, counts) => ({
    type: each.variadic ? [...counts, "many"] : counts,
    enum: each.argChoices,
  });
  const flags = command.options.flatMap((option) => {
    const counts = option.required ? ["one"] : option.optional ? ["none", "one"] : ["none"];
    const names = [option.short, option.long].filter(Boolean);
    return names.map((name) => [name, valueSchema(option, counts), option.mandatory]);
  });
  return objectOf([
    ...flags,
    ...command.registeredArguments.map((each, i) => [`argument ${i + 1}`, valueSchema(each, ["one"]), each.required]),
    ...command.commands.flatMap((verb) => [verb.name(), ...verb.aliases()].map((name) => [name, commandSchema(verb)])),
  ]);
}
