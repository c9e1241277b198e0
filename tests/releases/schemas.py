"""An OpenAPI schema, reduced to what a client relies on, in the form that `breaks` compares."""


def operations(schema):
    return {
        f"{method.upper()} {path}": _operation(operation, schema["components"]["schemas"])
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    }


def _operation(operation, components):
    def by_media_type(part, shape):
        content = part.get("content", {})
        return {kind: shape(each["schema"], components) for kind, each in content.items()}

    parameters = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", [])}
    body = operation.get("requestBody", {})
    demands = [name for name, each in (parameters | {"body": body}).items() if each.get("required")]
    return {
        "id": operation["operationId"],
        "(demands)": demands,
        "credentials": {"(includes)": ["+".join(way) for way in operation.get("security", [])]},
        "parameters": {
            name: _sent(each["schema"], components) for name, each in parameters.items()
        },
        "body": by_media_type(body, _sent),
        "replies": {
            status: by_media_type(reply, _received)
            for status, reply in operation["responses"].items()
        },
    }


def _sent(schema, components):
    """A request may come to accept more, and to demand less."""
    schema = _resolved(schema, components)

    def bound(*names):
        return next((schema[name] for name in names if name in schema), None)

    return _parts(schema, components, _sent) | {
        "(demands)": schema.get("required", []),
        "(accepts)": schema.get("enum"),
        "(at least)": bound("minimum", "minLength", "minItems"),
        "(at most)": bound("maximum", "maxLength", "maxItems"),
        **{name: schema[name] for name in ("default", "nullable") if name in schema},
    }


def _received(schema, components):
    """A reply may come to hold more, but a field may not become optional or null."""
    schema = _resolved(schema, components)
    return _parts(schema, components, _received) | {
        "always": {"(includes)": schema.get("required", [])},
        "values": {"(includes)": schema.get("enum", [])},
        **({} if schema.get("nullable") else {"never null": True}),
    }


def _parts(schema, components, shape):
    inner = {name: schema[name] for name in ("items", "additionalProperties") if name in schema}
    inner |= {f".{name}": field for name, field in schema.get("properties", {}).items()}
    kind = {name: schema[name] for name in ("type", "format") if name in schema}
    return kind | {name: shape(part, components) for name, part in inner.items()}


def _resolved(schema, components):
    if "$ref" in schema:
        return _resolved(components[schema["$ref"].rpartition("/")[2]], components)
    for part in schema.get("allOf", []):
        schema = _resolved(part, components) | schema
    return schema
