//! A static host for the page that loses downloads, as a phone's network does.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use crate::web_client;

/// How a download is lost.
#[derive(Clone, Copy, Debug)]
pub enum Loss {
    /// The connection closes with no answer.
    Unanswered,
    /// The connection closes halfway through the file.
    CutOff,
}

/// Serves the web client on loopback, for as long as the test's process lives.
pub struct DroppingHost {
    /// The address of its page.
    pub origin: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl DroppingHost {
    /// Starts one that loses the first `times` downloads of the file called `name`.
    pub fn start(name: &'static str, loss: Loss, times: usize) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("loopback is up");
        let origin = format!("http://{}/", listener.local_addr().expect("it is bound"));
        let requests = Arc::<Mutex<Vec<String>>>::default();
        let host = Self { origin, requests: requests.clone() };
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let requests = requests.clone();
                thread::spawn(move || {
                    let path = read_path(&stream)?;
                    requests.lock().expect("no holder panics").push(path.clone());
                    let is_lost = path.ends_with(name) && count(&requests, name) <= times;
                    answer(stream, &path, is_lost.then_some(loss))
                });
            }
        });
        host
    }

    /// How often the file called `name` has been asked for.
    pub fn requests_for(&self, name: &str) -> usize {
        count(&self.requests, name)
    }
}

fn count(requests: &Mutex<Vec<String>>, name: &str) -> usize {
    requests.lock().expect("no holder panics").iter().filter(|path| path.ends_with(name)).count()
}

/// Reads a request's head, and gives its path without the first slash and the query.
fn read_path(stream: &TcpStream) -> io::Result<String> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let path = head.first().and_then(|line| line.split([' ', '?']).nth(1));
    Ok(path.ok_or(io::ErrorKind::UnexpectedEof)?.trim_start_matches('/').to_owned())
}

fn answer(mut stream: TcpStream, path: &str, loss: Option<Loss>) -> io::Result<()> {
    let path = if path.is_empty() { "index.html" } else { path };
    let (status, body) = match fs::read(web_client().join(path)) {
        Ok(body) => (200, body),
        Err(_) => (404, Vec::new()),
    };
    let sent = match loss {
        Some(Loss::Unanswered) => return Ok(()),
        Some(Loss::CutOff) => body.len() / 2,
        None => body.len(),
    };
    let kind = if path.ends_with(".js") { "text/javascript" } else { "text/html" };
    let head = format!(
        "HTTP/1.1 {status} \r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(&body[..sent])
}
