// The functions that web.cpp declares. Each reads its arguments out of WebAssembly's memory and calls site/canvas.js.
mergeInto(LibraryManager.library, {
    canvasOpen: function (width, height, letterSize) {
        Module["surface"].open(width, height, letterSize);
    },
    canvasColor: function (red, green, blue, opacity) {
        Module["surface"].color(red, green, blue, opacity);
    },
    canvasClear: function () {
        Module["surface"].clear();
    },
    canvasTriangles: function (points, count) {
        Module["surface"].triangles(HEAPF32.subarray(points / 4, points / 4 + 2 * count));
    },
    canvasText: function (x, y, words) {
        Module["surface"].text(x, y, UTF8ToString(words));
    },
});
