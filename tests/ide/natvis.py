"""Prints C++ that uses each expression of a natvis file as a member of its type.

Only Visual Studio can show that file's effect. But if this compiles with access control off, the file is well-formed
and every member that it names exists.
"""

import re
import sys
from xml.etree import ElementTree

EXPRESSION_TAGS = ("Item", "ExpandedItem", "Size", "ValuePointer")


def expressions(node):
    tag = node.tag.split("}")[1]
    if "Condition" in node.attrib:
        yield node.attrib["Condition"]
    if tag in EXPRESSION_TAGS:
        yield node.text
    if tag == "DisplayString":
        # Doubled braces are text, and a comma starts a format.
        yield from filter(None, re.findall(r"\{\{|\}\}|\{([^{},]+)(?:,\w+)?\}", node.text))
    for child in node:
        yield from expressions(child)


print("#include <flatland/flatland.hpp>\n#define _Which index()")
for number, visualizer in enumerate(ElementTree.parse(sys.argv[1]).getroot()):
    body = "".join(f"    (void)({expression});\n" for expression in expressions(visualizer))
    print(f"struct View{number} : {visualizer.attrib['Name'].replace('<*>', '<int>')} {{ void show() {{\n{body}}} }};")
