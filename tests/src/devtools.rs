//! Does to a headless page what only a desktop around the browser could: pressing, dropping and
//! saving.

use std::net::TcpStream;
use std::path::Path;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::{PATIENCE, Page, Process, eventually};

/// A connection to Chromium's debugging port.
pub struct DevTools {
    socket: WebSocket<TcpStream>,
    session: Option<Value>,
}

impl DevTools {
    /// Opens `url` in a headless browser that runs `script` before any of the page's own.
    pub fn open(url: &str, script: &str) -> (Page, Self) {
        let mut page = Page::headless("about:blank");
        page.process.wait_for("DevTools listening on ");
        let mut tools = Self::of(&page);
        tools.call("Page.enable", json!({}));
        tools.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": script}));
        tools.call("Page.navigate", json!({"url": url}));
        (page, tools)
    }

    /// Attaches to a [`Page::headless`] once that has started.
    pub fn of(page: &Page) -> Self {
        let announced =
            page.process.log.iter().find_map(|line| line.strip_prefix("DevTools listening on "));
        let url = announced.expect("the browser has named its port");
        let stream = TcpStream::connect(url.split('/').nth(2).expect("it has a host"))
            .expect("the port is open");
        stream.set_read_timeout(Some(PATIENCE)).expect("the timeout is not zero");
        let mut tools = Self {
            socket: tungstenite::client(url, stream).expect("it is a websocket").0,
            session: None,
        };
        let tab = || {
            let targets = tools.call("Target.getTargets", json!({}));
            let tab = targets["targetInfos"]
                .as_array()?
                .iter()
                .find(|target| target["type"] == "page")?;
            Some(tab["targetId"].clone())
        };
        let tab = eventually("a tab", tab);
        let attached =
            tools.call("Target.attachToTarget", json!({"targetId": tab, "flatten": true}));
        Self { session: Some(attached["sessionId"].clone()), ..tools }
    }

    /// Drags `file` onto the page.
    pub fn drop_file(&mut self, file: &Path) {
        for kind in ["dragEnter", "dragOver", "drop"] {
            let data = json!({"items": [], "files": [file], "dragOperationsMask": 1});
            self.call(
                "Input.dispatchDragEvent",
                json!({"type": kind, "x": 200, "y": 150, "data": data}),
            );
        }
    }

    /// Has downloads go into `folder`.
    pub fn download_into(&mut self, folder: &Path) {
        self.call("Page.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": folder}));
    }

    /// Presses and releases the key with this `code`.
    pub fn tap(&mut self, code: &str) {
        self.tap_with(code, 0);
    }

    /// The same with `modifiers` held, of which Alt is 1, Control 2, Meta 4 and Shift 8.
    pub fn tap_with(&mut self, code: &str, modifiers: u8) {
        // A button of the page's own is pressed by the character.
        let text = if code == "Enter" { "\r" } else { "" };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({"type": kind, "code": code, "key": code, "text": text, "modifiers": modifiers});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Clicks at this place in the page.
    pub fn click(&mut self, [x, y]: [u32; 2]) {
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
            let button = if kind == "mouseMoved" { "none" } else { "left" };
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x, "y": y, "button": button, "clickCount": 1}),
            );
        }
    }

    /// Waits until `game` has the widget `id`, clicks it, and checks that the game took that.
    #[track_caller]
    pub fn click_widget(&mut self, game: &mut Process, id: &str) {
        self.click(game.widget(id));
        game.expect_click(id);
    }

    /// Waits until `game` has the widget `id`, taps it, and checks that the game took that.
    #[track_caller]
    pub fn tap_widget(&mut self, game: &mut Process, id: &str) {
        self.tap_finger(game.widget(id));
        game.expect_click(id);
    }

    /// Gives the page a touch screen of this size, and no mouse.
    pub fn be_a_phone(&mut self, [width, height]: [u32; 2]) {
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": true});
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.call(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": true, "maxTouchPoints": 5}),
        );
    }

    /// Sends one touch event of this `kind`, with a finger at each of `places`.
    pub fn fingers(&mut self, kind: &str, places: &[[u32; 2]]) {
        let points: Vec<_> =
            places.iter().zip(0..).map(|([x, y], id)| json!({"x": x, "y": y, "id": id})).collect();
        self.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    }

    /// Touches this place, and lifts the finger.
    pub fn tap_finger(&mut self, place: [u32; 2]) {
        self.fingers("touchStart", &[place]);
        self.fingers("touchEnd", &[]);
    }

    /// Draws a finger from one place to another.
    pub fn drag_finger(&mut self, from: [u32; 2], to: [u32; 2]) {
        self.fingers("touchStart", &[from]);
        self.fingers("touchMove", &[to]);
        self.fingers("touchEnd", &[]);
    }

    /// Enters `text` as an input method does, with no key events.
    pub fn compose(&mut self, text: &str) {
        self.call(
            "Input.imeSetComposition",
            json!({"text": "?", "selectionStart": 1, "selectionEnd": 1}),
        );
        self.call("Input.insertText", json!({"text": text}));
    }

    /// What the screen has in the box with this corner and size, as a PNG in Base64.
    pub fn picture(&mut self, [[x, y], [width, height]]: [[u32; 2]; 2]) -> Value {
        let clip = json!({"x": x, "y": y, "width": width, "height": height, "scale": 1});
        self.call("Page.captureScreenshot", json!({"clip": clip}))["data"].take()
    }

    /// The value of some JavaScript in the page.
    #[track_caller]
    pub fn evaluate(&mut self, script: &str) -> Value {
        let answer =
            self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true}));
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer}");
        answer["result"]["value"].clone()
    }

    /// Waits until some JavaScript, or what it promises, is true, through any reloads of the page.
    /// It fails as soon as the page shows a failure instead.
    #[track_caller]
    pub fn wait_until(&mut self, script: &str) {
        const FAILURE: &str = "document.querySelector('progress').hidden && cover.innerText";
        let mut value_of = |script: &str| {
            let params = json!({"expression": script, "awaitPromise": true});
            self.ask("Runtime.evaluate", params)["result"]["result"]["value"].take()
        };
        eventually(script, || {
            // The failure is read first, since `script` may be waiting for that very failure.
            let failure = value_of(FAILURE);
            if value_of(script) == true {
                return Some(());
            }
            assert!(!failure.is_string(), "the page says {failure}, so never saw {script}");
            None
        });
    }

    /// Calls any method of the protocol.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let answer = self.ask(method, params);
        assert!(answer["error"].is_null(), "{method}: {answer}");
        answer["result"].clone()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({"id": 1, "method": method, "params": params});
        self.session.iter().for_each(|session| request["sessionId"] = session.clone());
        self.socket.send(Message::text(request.to_string())).expect("the browser is there");
        loop {
            let answer: Value =
                serde_json::from_slice(&self.socket.read().expect("it answers").into_data())
                    .expect("it speaks JSON");
            if answer["id"] == 1 {
                return answer;
            }
        }
    }
}
