# Turns the ```cpp blocks of Markdown files into one program. A block is the body of a function, or a whole program if
# it has a main. Errors and failed assertions name the line of the page.

/^```cpp/ {
    inside = 1
    whole = 0
    code = "#line " FNR + 1 " \"" FILENAME "\"\n"
    next
}

inside && /^```/ {
    inside = 0
    name = "snippet" ++count
    if (!whole) code = "void run() {\n" code "}\n"
    snippets = snippets "namespace " name " {\n" code "}\n"
    calls = calls "    " name "::run();\n"
    next
}

inside {
    if (/^#include/) {
        includes = includes $0 "\n"
        $0 = ""
    }
    if (sub(/^int main\(\)/, "void run()")) whole = 1
    code = code $0 "\n"
}

END {
    print "#include <flatland/flatland.hpp>\n#include <cassert>\n#include <cmath>\n#include <iostream>\n#include <vector>"
    print includes "namespace fl = flatland;\n" snippets
    print "int main() {\n" calls "    std::cout << \"\\n" count " snippets ran.\\n\";\n}"
}
