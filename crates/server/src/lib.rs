//! Serves the page, introduces the peers in a room, and relays for those with no direct path.
//!
//! Invariant: rooms share nothing, and the server never reads what it relays.
//!
//! | Route | Answer |
//! |---|---|
//! | `GET /` and the files below it | The web client |
//! | `GET /healthz` | 200 |
//! | `GET /rooms/ROOM` | A websocket that speaks [`coyote_socket::protocol`] |

mod accept;
mod addresses;
mod limits;
mod page;
mod rooms;
mod socket;
mod turn;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use axum::Router;
use axum::routing::get;
use tokio::sync::{Semaphore, watch};

pub use coyote_socket::{Ice, IceError};
pub use page::{find_web_folder, page_progress, web_folder};
pub use turn::Turn;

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
    ice: turn::IceSource,
    proxies: Vec<IpAddr>,
}

/// A server that runs on threads of its own, and stops when this is dropped, after telling its
/// peers.
#[derive(Debug)]
pub struct RunningServer {
    address: SocketAddr,
    stop: Option<(watch::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Takes the port.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, web: None, ice: turn::IceSource::default(), proxies: Vec::new() })
    }

    /// Serves the web client from `folder`. With none, the page says how to get one.
    #[must_use]
    pub fn with_web(self, folder: Option<PathBuf>) -> Self {
        Self { web: folder, ..self }
    }

    /// Tells peers of these STUN and TURN servers. By default they are told of none.
    #[must_use]
    pub fn with_ice(mut self, ice: Ice) -> Self {
        self.ice.fixed = ice;
        self
    }

    /// Tells them of these TURN servers too, with logins that expire.
    #[must_use]
    pub fn with_turn(mut self, turn: Turn) -> Self {
        self.ice.turn = Some(turn);
        self
    }

    /// Believes the `X-Forwarded-For` of requests that come from these addresses, and of no others.
    #[must_use]
    pub fn behind(self, proxies: Vec<IpAddr>) -> Self {
        Self { proxies, ..self }
    }

    /// Starts answering. It fails with [`InvalidInput`](io::ErrorKind::InvalidInput) if the TURN
    /// servers and the other ICE servers together are no [`Ice`].
    pub fn spawn(self) -> io::Result<RunningServer> {
        self.ice.now().map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        let address = self.listener.local_addr()?;
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let listener =
            runtime.block_on(async { tokio::net::TcpListener::from_std(self.listener) })?;
        let ((stop, mut stopping), sockets) =
            (watch::channel(()), Arc::new(Semaphore::new(limits::MAX_SOCKETS)));
        let addresses = addresses::Addresses::new(&self.proxies);
        let hall = socket::Hall {
            rooms: rooms::Rooms::default(),
            ice: self.ice.into(),
            addresses: addresses.clone(),
            sockets: sockets.clone(),
            stopping: stopping.clone(),
        };
        let routes = Router::new()
            .route("/healthz", get("ok\n"))
            .route("/rooms/{room}", get(socket::upgrade))
            .with_state(hall)
            .fallback_service(page::routes(self.web));
        let thread = std::thread::Builder::new().name("coyote-server".into()).spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    () = accept::forever(listener, routes, addresses) => {}
                    _ = stopping.changed() => {}
                }
                // Each websocket gives its place back once it has said goodbye.
                let _ = sockets.acquire_many(limits::MAX_SOCKETS as u32).await;
            });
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
            let usable = interfaces
                .iter()
                .filter(|interface| !interface.is_loopback() && !interface.is_link_local());
            hosts = usable.map(if_addrs::Interface::ip).filter(IpAddr::is_ipv4).collect();
            hosts.push(Ipv4Addr::LOCALHOST.into());
            hosts.reverse();
            // Windows often lists a virtual adapter first.
            let likeliest = address_of_default_route();
            hosts[1..].sort_by_key(|host| Some(*host) == likeliest);
        }
        hosts
            .into_iter()
            .map(|host| format!("http://{}/", SocketAddr::new(host, self.address.port())))
            .collect()
    }
}

/// Connecting a UDP socket only chooses a route, and sends nothing. No host has this address.
fn address_of_default_route() -> Option<IpAddr> {
    let socket = std::net::UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

impl Drop for RunningServer {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.stop.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
