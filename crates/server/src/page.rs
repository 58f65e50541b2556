//! Serves the web client's files.

use std::path::PathBuf;

use axum::Router;
use axum::http::header::{CACHE_CONTROL, VARY};
use axum::http::{HeaderValue, Request, StatusCode};
use axum::middleware::{self, Next};
use axum::response::Response;
use tower_http::services::ServeDir;

const NO_CLIENT: &str = "This Coyote Clash server has no web client, so only desktop players can join.\n\
    To add one, run `cargo xtask web` in a checkout and start the server with `--web dist/web`.\n";

/// Where `cargo xtask web` puts the web client, relative to the checkout.
pub const DEFAULT_WEB: &str = "dist/web";

/// Checks that the folder `text` holds a web client, and says how to get one if not.
pub fn web_folder(text: &str) -> Result<PathBuf, String> {
    let folder = PathBuf::from(text);
    if folder.join("index.html").is_file() {
        Ok(folder)
    } else {
        Err("there is no index.html in it; `cargo xtask web` builds the web client into dist/web".to_owned())
    }
}

pub(crate) fn routes(folder: Option<PathBuf>) -> Router {
    let Some(folder) = folder else { return Router::new().fallback((StatusCode::NOT_FOUND, NO_CLIENT)) };
    // Browsers ask for Brotli only over https or on localhost, so a LAN gets gzip.
    let files = ServeDir::new(folder).precompressed_br().precompressed_gzip();
    Router::new().fallback_service(files).layer(middleware::from_fn(cache))
}

/// Files under `pkg/` have their content's hash in their path, so they never change. The page that
/// names them is checked on every visit.
async fn cache(request: Request<axum::body::Body>, next: Next) -> Response {
    let hashed = request.uri().path().starts_with("/pkg/");
    let mut response = next.run(request).await;
    let lasting = hashed && response.status() != StatusCode::NOT_FOUND;
    let policy = if lasting { "public, max-age=31536000, immutable" } else { "no-cache" };
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static(policy));
    response.headers_mut().insert(VARY, HeaderValue::from_static("accept-encoding"));
    response
}
