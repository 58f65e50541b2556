//! Does to a headless page what only a desktop around the browser could: dropping and saving files.

use std::net::TcpStream;
use std::path::Path;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::Page;

/// A connection to Chromium's debugging port.
pub struct DevTools {
    socket: WebSocket<TcpStream>,
    session: Option<Value>,
}

impl DevTools {
    /// Attaches to a [`Page::headless`] once that has started.
    pub fn of(page: &Page) -> Self {
        let announced = page.process.log.iter().find_map(|line| line.strip_prefix("DevTools listening on "));
        let url = announced.expect("the browser has named its port");
        let stream = TcpStream::connect(url.split('/').nth(2).expect("it has a host")).expect("the port is open");
        let mut tools = Self { socket: tungstenite::client(url, stream).expect("it is a websocket").0, session: None };
        let targets = tools.call("Target.getTargets", json!({}));
        let tab = targets["targetInfos"].as_array().into_iter().flatten().find(|target| target["type"] == "page");
        let attached = tools.call(
            "Target.attachToTarget",
            json!({"targetId": tab.expect("there is a tab")["targetId"], "flatten": true}),
        );
        Self { session: Some(attached["sessionId"].clone()), ..tools }
    }

    /// Drags `file` onto the page.
    pub fn drop_file(&mut self, file: &Path) {
        for kind in ["dragEnter", "dragOver", "drop"] {
            let data = json!({"items": [], "files": [file], "dragOperationsMask": 1});
            self.call("Input.dispatchDragEvent", json!({"type": kind, "x": 200, "y": 150, "data": data}));
        }
    }

    /// Has downloads go into `folder`.
    pub fn download_into(&mut self, folder: &Path) {
        self.call("Page.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": folder}));
    }

    /// Presses and releases the key with this `code`.
    pub fn tap(&mut self, code: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "code": code, "key": code}));
        }
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({"id": 1, "method": method, "params": params});
        self.session.iter().for_each(|session| request["sessionId"] = session.clone());
        self.socket.send(Message::text(request.to_string())).expect("the browser is there");
        loop {
            let answer: Value =
                serde_json::from_slice(&self.socket.read().expect("it answers").into_data()).expect("it speaks JSON");
            if answer["id"] == 1 {
                assert!(answer["error"].is_null(), "{method}: {answer}");
                return answer["result"].clone();
            }
        }
    }
}
