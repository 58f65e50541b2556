//! Serves the web client's files.

use std::path::PathBuf;

use axum::Router;
use axum::http::header::{CACHE_CONTROL, VARY};
use axum::http::{HeaderValue, Request, StatusCode};
use axum::middleware::{self, Next};
use axum::response::Response;
use tower_http::services::ServeDir;

const NO_CLIENT: &str = "This Coyote Clash server has no web client, so only desktop players can join.\n\
    To add one, start it with `--web DIR`, where DIR is an unpacked web archive,\n\
    or the dist/web that `cargo xtask web` makes in a checkout.\n";

/// The web client that is in `web` beside this program, as in a release archive, or else in
/// `dist/web`, where `cargo xtask web` puts it.
pub fn find_web_folder() -> Option<PathBuf> {
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name("web"));
    beside.into_iter().chain(["dist/web".into()]).find(|folder| folder.join("index.html").is_file())
}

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
