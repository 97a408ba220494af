// The page's half of the browser back end: it draws on the canvas, and sends web.cpp the mouse, touches and keys.
"use strict";

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d", { alpha: false });
const output = document.querySelector("output");

// In the order of Pointer::Action and Key::Action.
const pointerAction = { press: 0, move: 1, release: 2 };
const keyAction = { press: 0, repeat: 1, release: 2 };
const fingerRadius = 16; // in CSS pixels

const scene = { width: 0, height: 0, letterSize: 0 };
let isStale = true;

// ---- Drawing

/** Makes the canvas as large as fits, with a pixel for each of the display's. */
function fitCanvas() {
    const room = canvas.parentElement.getBoundingClientRect();
    const scale = Math.min(room.width / scene.width, room.height / scene.height) * devicePixelRatio;
    const width = Math.floor(scene.width * scale), height = Math.floor(scene.height * scale);
    canvas.style.width = `${width / devicePixelRatio}px`;
    canvas.style.height = `${height / devicePixelRatio}px`;
    if (canvas.width === width && canvas.height === height) return;
    canvas.width = width;
    canvas.height = height;
    isStale = true;
}

function frame() {
    fitCanvas();
    context.setTransform(canvas.width / scene.width, 0, 0, canvas.height / scene.height, 0, 0);
    Module._onFrame(isStale);
    isStale = false;
    requestAnimationFrame(frame);
}

const surface = {
    open(width, height, letterSize) {
        Object.assign(scene, { width, height, letterSize });
        output.value = "";
        listenToPointer();
        listenToKeys();
        listenToButtons();
        requestAnimationFrame(frame);
    },
    color(red, green, blue, opacity) {
        context.fillStyle = `rgba(${red}, ${green}, ${blue}, ${opacity})`;
    },
    clear() {
        context.fillRect(0, 0, scene.width, scene.height);
    },
    /** As one path, so that no seams show. All are wound one way, or those that overlap would cancel. */
    triangles(xy) {
        context.beginPath();
        for (let a = 0; a < xy.length; a += 6) {
            const turn = (xy[a + 2] - xy[a]) * (xy[a + 5] - xy[a + 1]) - (xy[a + 3] - xy[a + 1]) * (xy[a + 4] - xy[a]);
            const b = turn > 0 ? a + 2 : a + 4, c = turn > 0 ? a + 4 : a + 2;
            context.moveTo(xy[a], xy[a + 1]);
            context.lineTo(xy[b], xy[b + 1]);
            context.lineTo(xy[c], xy[c + 1]);
        }
        context.fill();
    },
    /** Stretched to the width that the program expects, whatever the browser's font. */
    text(x, y, words) {
        context.font = `${1.5 * scene.letterSize}px ui-monospace, Menlo, Consolas, monospace`;
        context.save();
        context.translate(x, y + scene.letterSize);
        context.scale(scene.letterSize / context.measureText("M").width, 1);
        context.fillText(words, 0, 0);
        context.restore();
    },
};

// ---- The mouse, and one finger

function sendPointer(action, event) {
    if (!event.isPrimary) return;
    const box = canvas.getBoundingClientRect(), scale = scene.width / box.width;
    const radius = event.pointerType === "touch" ? fingerRadius * scale : 0;
    Module._onPointer(action, (event.clientX - box.left) * scale, (event.clientY - box.top) * scale, radius);
    isStale = true;
}

function listenToPointer() {
    canvas.onpointerdown = (event) => {
        if (event.button !== 0) return;
        canvas.setPointerCapture(event.pointerId); // a drag goes on outside the canvas
        sendPointer(pointerAction.press, event);
    };
    canvas.onpointermove = (event) => sendPointer(pointerAction.move, event);
    canvas.onlostpointercapture = (event) => sendPointer(pointerAction.release, event);
}

// ---- Keys, and the buttons that stand for them

const held = new Map(); // each place that is down, and its name

function sendKey(action, name, place) {
    if (action === keyAction.release) held.delete(place);
    else held.set(place, name);
    Module.ccall("onKey", null, ["number", "string", "string"], [action, name, place]);
    isStale = true;
}

function sendKeyEvent(action, event) {
    const place = event.code.replace(/^(Key|Arrow)/, "");
    const movesThePage = /^(Space|Arrow)/.test(event.code);
    if (movesThePage) event.preventDefault();
    sendKey(action, movesThePage ? place : event.key.toUpperCase(), place);
}

function listenToKeys() {
    onkeydown = (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (event.key === "Escape") location.href = "index.html";
        else sendKeyEvent(event.repeat ? keyAction.repeat : keyAction.press, event);
    };
    onkeyup = (event) => sendKeyEvent(keyAction.release, event);
    // A key that comes up in another window is never reported.
    onblur = () => held.forEach((name, place) => sendKey(keyAction.release, name, place));
}

function listenToButtons() {
    for (const button of document.querySelectorAll("button[data-key]")) {
        const send = (action) => sendKey(action, button.dataset.key, button.dataset.key);
        button.onpointerdown = (event) => {
            button.setPointerCapture(event.pointerId);
            send(keyAction.press);
        };
        button.onlostpointercapture = () => send(keyAction.release);
        button.oncontextmenu = (event) => event.preventDefault(); // a long touch holds the key
        button.onkeydown = (event) => event.key === "Enter" && !event.repeat && send(keyAction.press);
        button.onkeyup = (event) => event.key === "Enter" && send(keyAction.release);
    }
}

// Emscripten's loader, which comes next on the page, takes this up.
var Module = {
    surface,
    print(line) {
        console.log(line);
        output.value = line;
    },
    onAbort(cause) {
        const remedy = location.protocol === "file:" ? " Open this page through a web server, not as a file." : "";
        output.value = `The program stopped: ${cause}.${remedy}`;
    },
};
