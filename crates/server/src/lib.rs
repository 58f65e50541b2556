//! Serves the page, and introduces the peers in a room to each other. It never sees a match.
//!
//! | Route | Answer |
//! |---|---|
//! | `GET /` and the files below it | The web client |
//! | `GET /healthz` | 200 |
//! | `GET /rooms/ROOM` | A websocket that speaks matchbox's signalling protocol |

mod page;
mod rooms;
mod signalling;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::thread::JoinHandle;

use axum::Router;
use axum::routing::get;
use tokio::sync::oneshot;

pub use page::{DEFAULT_WEB, web_folder};

/// The port that is used unless another is asked for.
pub const DEFAULT_PORT: u16 = 3536;

/// A server that has its port, but does not answer yet.
///
/// ```
/// let server = coyote_server::Server::bind("127.0.0.1:0".parse().unwrap())?.spawn()?;
/// assert!(server.origins()[0].starts_with("http://127.0.0.1:"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    web: Option<PathBuf>,
}

/// A server that runs on threads of its own, and stops when this is dropped.
#[derive(Debug)]
pub struct RunningServer {
    address: SocketAddr,
    stop: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Takes the port.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, web: None })
    }

    /// Serves the web client from `folder`. With none, the page says how to get one.
    #[must_use]
    pub fn with_web(self, folder: Option<PathBuf>) -> Self {
        Self { web: folder, ..self }
    }

    /// Starts answering.
    pub fn spawn(self) -> io::Result<RunningServer> {
        let address = self.listener.local_addr()?;
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(self.listener) })?;
        let routes = Router::new()
            .route("/healthz", get("ok\n"))
            .route("/rooms/{room}", get(signalling::join))
            .with_state(rooms::Rooms::default())
            .fallback_service(page::routes(self.web));
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::Builder::new().name("coyote-server".into()).spawn(move || {
            runtime.spawn(axum::serve(listener, routes).into_future());
            // Dropping the runtime afterwards closes every connection.
            let _ = runtime.block_on(stopped);
        })?;
        Ok(RunningServer { address, stop: Some((stop, thread)) })
    }
}

impl RunningServer {
    /// The `http://HOST:PORT/` addresses that reach it. The first works on this machine, and the
    /// last is the likeliest to work from another.
    pub fn origins(&self) -> Vec<String> {
        let mut hosts = vec![self.address.ip()];
        if self.address.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            let usable = interfaces.iter().filter(|interface| !interface.is_loopback() && !interface.is_link_local());
            hosts = usable.map(if_addrs::Interface::ip).filter(IpAddr::is_ipv4).collect();
            hosts.push(Ipv4Addr::LOCALHOST.into());
            // The system lists real adapters before bridges and tunnels.
            hosts.reverse();
        }
        hosts.into_iter().map(|host| format!("http://{}/", SocketAddr::new(host, self.address.port()))).collect()
    }
}

impl Drop for RunningServer {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.stop.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
