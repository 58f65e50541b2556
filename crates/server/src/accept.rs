//! Accepts connections, within limits on how many there are and how long each may dawdle.

use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::addresses::{Addresses, Remote};
use crate::limits::{LONGEST_GREETING, LONGEST_HTTP_CONNECTION, MAX_HTTP_CONNECTIONS};

pub(crate) async fn forever(listener: TcpListener, routes: Router, addresses: Addresses) {
    let places = Arc::new(Semaphore::new(MAX_HTTP_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        let (stream, remote) = match listener.accept().await {
            Ok((stream, address)) => (stream, Remote(address.ip())),
            Err(error) => {
                // Most likely it is out of file descriptors, and some will come free.
                tracing::warn!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(200)).await;
                continue;
            }
        };
        let Some(pass) = addresses.admit(remote, &HeaderMap::new()) else { continue };
        // A relayed input must not wait for the one before it to be acknowledged.
        let _ = stream.set_nodelay(true);
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(LONGEST_GREETING).max_buf_size(64 * 1024);
        let service = TowerToHyperService::new(routes.clone().layer(Extension(remote)));
        let connection = http.serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move {
            let _ = timeout(LONGEST_HTTP_CONNECTION, connection.with_upgrades()).await;
            drop((place, pass));
        });
    }
}
