// Printing shapes and results, and drawing them as SVG. It needs streams, so flatland.hpp leaves it out.
#pragma once

#include "debug/print.hpp"
#include "debug/svg.hpp"
