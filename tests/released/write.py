"""Prints a Rust module that uses every public item in some rustdoc JSON. docs/developing.md has the command."""

import json
import sys

# The only part of this crate that is promised.
ONLY = {"coyote_protocol": {"Ice", "IceError"}}
# Where other crates export what they define in private modules.
EXPORTS = {
    "alloc::collections": "alloc::collections",
    "core::iter::traits": "core::iter",
    "core::ops": "core::ops",
    "core::net": "core::net",
    "core::panic": "core::panic",
    "core::str::traits": "core::str",
    "std::io": "std::io",
    "serde_core::de": "serde::de",
    "serde_core::ser": "serde::ser",
    "bytemuck": "bytemuck",
}
UNSTABLE_TRAITS = {"Freeze", "UnsafeUnpin", "StructuralPartialEq", "TrivialClone"}

crates = [json.load(open(file)) for file in sorted(sys.argv[1:])]
public, found = {}, []


def kind_of(tagged):
    return (tagged, None) if isinstance(tagged, str) else next(iter(tagged.items()))


def walk(crate, module, path):
    for item in (crate["index"][str(id)] for id in module["inner"]["module"]["items"]):
        name, export = item["name"], item["inner"].get("use")
        if export:
            name, item = export["name"], crate["index"].get(str(export["id"]))
        if name not in ONLY.get(path, {name}):
            continue
        if item and "module" in item["inner"]:
            walk(crate, item, f"{path}::{name}")
            continue
        found.append((crate, item, f"{path}::{name}"))
        if item:
            public.setdefault("::".join(crate["paths"][str(item["id"])]["path"]), f"{path}::{name}")


def named(path):
    full = "::".join(crate["paths"][str(path["id"])]["path"])
    moved = [f"{new}::{full.split('::')[-1]}" for old, new in EXPORTS.items() if full.startswith(old + "::")]
    return public.get(full, moved[0] if moved else full) + arguments(path["args"])


def arguments(args):
    kind, args = kind_of(args or "none")
    if kind == "parenthesized":
        return f"({listed(map(typed, args['inputs']))})" + returning(args["output"])
    if kind != "angle_bracketed":
        return ""
    parts = [typed(arg["type"]) if "type" in arg else arg.get("lifetime") or arg["const"]["expr"] for arg in args["args"]]
    for constraint in args["constraints"]:
        kind, binding = kind_of(constraint["binding"])
        parts.append(constraint["name"] + (f" = {typed(binding['type'])}" if kind == "equality" else f": {bounds(binding)}"))
    return f"<{listed(parts)}>" if parts else ""


def listed(parts):
    return ", ".join(parts)


def returning(output):
    return f" -> {typed(output)}" if output else ""


def bounds(all):
    def bound(kind, value):
        if kind == "trait_bound":
            return "?" * (value["modifier"] == "maybe") + named(value["trait"])
        return value if kind == "outlives" else f"use<{listed(kind_of(name)[1] for name in value)}>"

    return " + ".join(bound(*kind_of(one)) for one in all)


def typed(of):
    kind, of = kind_of(of)
    return {
        "resolved_path": lambda: named(of),
        "generic": lambda: own if of == "Self" else of,
        "primitive": lambda: of,
        "tuple": lambda: f"({listed(map(typed, of))}{',' * (len(of) == 1)})",
        "slice": lambda: f"[{typed(of)}]",
        "array": lambda: f"[{typed(of['type'])}; {of['len']}]",
        "impl_trait": lambda: f"impl {bounds(of)}",
        "dyn_trait": lambda: f"dyn {' + '.join(named(one['trait']) for one in of['traits'])}",
        "borrowed_ref": lambda: f"&{of['lifetime'] + ' ' if of['lifetime'] else ''}{'mut ' * of['is_mutable']}{typed(of['type'])}",
    }[kind]()


def generics(*lists):
    """The parameters with their bounds, and the where clause."""
    params = [param for one in lists for param in one["params"] if not param["kind"].get("type", {}).get("is_synthetic")]
    params.sort(key=lambda param: "lifetime" not in param["kind"])
    bounded = lambda param: param["kind"].get("type", {}).get("bounds")
    declared = [param["name"] + (f": {bounds(bounded(param))}" if bounded(param) else "") for param in params]
    for place, param in enumerate(params):
        if "const" in param["kind"]:
            declared[place] = f"const {param['name']}: {typed(param['kind']['const']['type'])}"
    wheres = [where["bound_predicate"] for one in lists for where in one["where_predicates"]]
    wheres = [f"{typed(where['type'])}: {bounds(where['bounds'])}" for where in wheres]
    return f"<{listed(declared)}>" * bool(declared), f" where {listed(wheres)}" * bool(wheres)


def call(function, path, outer=()):
    inputs = function["sig"]["inputs"]
    params = [f"a{place}: {typed(of)}" for place, (_, of) in enumerate(inputs)]
    output, (declared, where) = returning(function["sig"]["output"]), generics(*outer, function["generics"])
    # A method's result borrows from `self`, which a plain function has to spell out.
    if inputs and inputs[0][0] == "self" and params[0].startswith("a0: &") and "&'" not in params[0][:6] and len(inputs) > 1:
        tied = output.replace("&'", "\0").replace("&", "&'s ").replace("\0", "&'").replace("'_", "'s")
        if tied != output:
            params[0], output, declared = params[0].replace("&", "&'s ", 1), tied, f"<'s, {declared[1:-1]}>"
    body = f"{path}({listed(f'a{place}' for place in range(len(inputs)))})"
    return f"const _: () = {{ {'const ' * function['header']['is_const']}fn f{declared}({listed(params)}){output}{where} {{ {body} }} }};"


def is_open(item):
    return "non_exhaustive" in item["attrs"]


def pattern(item, path, shape):
    """A pattern that takes it apart as far as was allowed, and statements that check the parts' types."""
    kind, shape = kind_of(shape)
    ids = shape["fields"] if isinstance(shape, dict) else shape or []
    fields = [crate["index"][str(id)] for id in ids if id is not None]
    has_more = is_open(item) or len(fields) < len(ids) or isinstance(shape, dict) and shape["has_stripped_fields"]
    parts = [f"{field['name']}: p{place}" for place, field in enumerate(fields)] + [".."] * has_more
    checks = "".join(f"let _: &{typed(field['inner']['struct_field'])} = p{place}; " for place, field in enumerate(fields))
    return f"{path} {{ {listed(parts)} }}", checks


def data_type(item, kind, inner, path):
    global own
    own = path + f"<{listed(param['name'] for param in inner['generics']['params'])}>" * bool(inner["generics"]["params"])
    if kind == "struct":
        arms = [pattern(item, path, inner["kind"])]
    else:
        variants = [crate["index"][str(id)] for id in inner["variants"]]
        arms = [pattern(one, f"{path}::{one['name']}", one["inner"]["variant"]["kind"]) for one in variants]
        arms += [("_", "")] * is_open(item)
    declared, where = generics(inner["generics"])
    yield f"const _: () = {{ fn f{declared}(it: &{own}){where} {{ match it {{ {' '.join(f'{arm} => {{ {checks}}}' for arm, checks in arms)} }} }} }};"
    traits = []
    for block in (crate["index"][str(id)]["inner"]["impl"] for id in inner["impls"]):
        if block["trait"] is None:
            own = typed(block["for"])
            for member in (crate["index"][str(id)] for id in block["items"]):
                yield from use(member, f"<{own}>::{member['name']}", [block["generics"]])
        elif not (block["blanket_impl"] or block["is_negative"] or block["trait"]["path"].split("::")[-1] in UNSTABLE_TRAITS):
            params = [param["name"] for param in block["generics"]["params"]]
            if all(param.startswith("'") for param in params):
                own = typed(block["for"]).replace("'_", "'static")
                traits.append(f"for<{listed(params)}> " * bool(params) + f"{own}: {named(block['trait'])}")
    if traits:
        yield f"const _: () = {{ fn f() where {listed(traits)} {{}} }};"


def trait(inner, path):
    global own
    own, methods = "Self", [crate["index"][str(id)] for id in inner["items"]]
    signature = lambda sig: f"({listed(f'{name}: {typed(of)}' for name, of in sig['inputs'])}){returning(sig['output'])}"
    bodies = " ".join(f"fn {one['name']}{signature(one['inner']['function']['sig'])} {{ loop {{}} }}" for one in methods)
    yield f"const _: () = {{ struct Theirs; impl {path} for Theirs {{ {bodies} }} }};"


def use(item, path, outer=()):
    kind, inner = kind_of(item["inner"]) if item else ("export", None)
    if kind == "function":
        yield call(inner, path, outer)
    elif kind in ("constant", "assoc_const"):
        yield f"const _: {typed(inner['type'])} = {path};"
    elif kind in ("struct", "enum"):
        yield from data_type(item, kind, inner, path)
    elif kind == "trait":
        yield from trait(inner, path)
    else:
        yield f"use {path} as _;"


for crate in crates:
    root = crate["index"][str(crate["root"])]
    walk(crate, root, root["name"])
print("// Written by write.py.")
for crate, item, path in found:
    print("\n".join(use(item, path)))
