"""gdb's printers for flatland's ConvexPolygon, Shape, Result, Compound and Vec2.

Load them with `source path/to/flatland_gdb.py`, at gdb's prompt or in ~/.gdbinit.
"""

import gdb
import gdb.printing

# Shape's alternatives, in order, and the member of a detail::PackedShape that holds each of the first five.
KINDS = ("Segment", "Circle", "AABB", "OBB", "Capsule", "ConvexPolygon", "Polygon")
PACKED_MEMBERS = ("segment", "circle", "box", "turnedBox", "capsule")


def reinterpreted(value, as_type):
    """The memory that starts at a value, as another type."""
    return value.address.cast(as_type.pointer()).dereference()


def point(x, y):
    return f"{{{x}, {y}}}"


class Vec2Printer:
    def __init__(self, value):
        self._value = value

    def to_string(self):
        return point(self._value["x"], self._value["y"])


class ConvexPolygonPrinter:
    def __init__(self, value):
        self._value = value

    def to_string(self):
        count, radius = int(self._value["count_"]), self._value["radius_"]
        if not 1 <= count <= 8:
            return "ConvexPolygon, not initialised"
        lanes = radius.type.array(7)
        xs, ys = (self._value[name].cast(lanes) for name in ("x_", "y_"))
        corners = ", ".join(point(xs[i], ys[i]) for i in range(count))
        return f"ConvexPolygon {{{corners}}}, radius {radius}"


class ShapePrinter:
    """It reads libstdc++'s variant: an index, and a union of the first alternative and the rest."""

    def __init__(self, value):
        self._value, self._index = value, int(value["_M_index"])

    def to_string(self):
        return "Shape" if self._index < len(KINDS) else "Shape with no value"

    def children(self):
        if self._index >= len(KINDS):
            return
        union = self._value["_M_u"]
        for _ in range(self._index):
            union = union["_M_rest"]
        kind = KINDS[self._index]
        yield kind, union["_M_first"]["_M_storage"].cast(gdb.lookup_type("flatland::" + kind))


class ResultPrinter:
    def __init__(self, value):
        self._value, self._problem = value["value_"], value["problem_"]
        self._failed = int(self._problem["fault"]) != 0

    def to_string(self):
        return "failed Result" if self._failed else "Result"

    def children(self):
        if self._failed:
            yield from ((name, self._problem[name]) for name in ("fault", "at", "other"))
        else:
            yield "value", self._value


class CompoundPrinter:
    """Its shapes and outlines are shown as they were made, after the place that it has been moved to since."""

    def __init__(self, value):
        self._data, self._place = value["data_"]["value_"], value["place_"]

    def to_string(self):
        if not self._data:
            return "empty Compound"
        return f"Compound of {self._data['partCount']} {'edges' if self._data['isOfRegions'] else 'parts'}"

    def children(self):
        if not self._data:
            return
        yield "position", self._place["origin"]
        yield "axis", self._place["xAxis"]
        for piece in self._items(self._data["pieces"]):
            packed, part = piece["shape"], int(piece["firstPart"])
            kind, number = int(packed["kind"]), int(packed["number"])
            if KINDS[kind] == "Polygon":
                yield from self._rings(part, number)
            elif KINDS[kind] == "ConvexPolygon":
                yield f"[{part}]", self._data["convexPolygons"]["items_"][number]
            else:
                yield f"[{part}] {KINDS[kind]}", packed[PACKED_MEMBERS[kind]]

    def _rings(self, part, number):
        outlines = self._data["outlines"]
        outline = reinterpreted(outlines, outlines.type.strip_typedefs().template_argument(0).pointer())[number]
        for i, loop in enumerate(self._items(outline["loops"])):
            first = outline["points"]["items_"][int(loop["first"])]
            points = reinterpreted(first, first.type.array(int(loop["count"]) - 1))
            yield f"[{part + int(loop['first'])}] {'hole' if i else 'outline'}", points

    @staticmethod
    def _items(items):
        return (items["items_"][i] for i in range(int(items["size_"])))


printers = gdb.printing.RegexpCollectionPrettyPrinter("flatland")
printers.add_printer("Vec2", r"^flatland::(Vec2|detail::Vec2d)$", Vec2Printer)
printers.add_printer("ConvexPolygon", r"^flatland::ConvexPolygon$", ConvexPolygonPrinter)
printers.add_printer("Shape", "^std::variant<" + ", ".join("flatland::" + kind for kind in KINDS) + ">$", ShapePrinter)
printers.add_printer("Result", r"^flatland::Result<.*>$", ResultPrinter)
printers.add_printer("Compound", r"^flatland::Compound$", CompoundPrinter)


def register(objfile):
    gdb.printing.register_pretty_printer(objfile, printers, replace=True)


# gdb asks each object file before it asks the global list, so from there libstdc++'s printer would take every Shape.
for loaded in gdb.objfiles():
    register(loaded)
gdb.events.new_objfile.connect(lambda event: register(event.new_objfile))
