//! Serves the web client's files.

use std::path::{Path, PathBuf};

use axum::Router;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, REFRESH, VARY};
use axum::http::{HeaderValue, Request, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use tower_http::services::{ServeDir, ServeFile};

const PENDING: &str = "pending.txt";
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
    if folder.join("index.html").is_file() || page_progress(&folder).is_some() {
        Ok(folder)
    } else {
        Err("there is no index.html in it; `cargo xtask web` builds the web client into dist/web"
            .to_owned())
    }
}

/// How far the web client in `folder` has got, while it is still being built. That is the text of
/// its `pending.txt`, which whoever builds it removes at the end.
pub fn page_progress(folder: &Path) -> Option<String> {
    std::fs::read_to_string(folder.join(PENDING)).ok()
}

pub(crate) fn routes(folder: Option<PathBuf>) -> Router {
    let Some(folder) = folder else {
        return Router::new().fallback((StatusCode::NOT_FOUND, NO_CLIENT));
    };
    // Browsers ask for Brotli only over https or on localhost, so a LAN gets gzip.
    let files = ServeDir::new(&folder).precompressed_br().precompressed_gzip();
    // That page leads from a mangled link to the game.
    let files = files.not_found_service(ServeFile::new(folder.join("404.html")));
    let files = Router::new()
        .fallback_service(files)
        .layer(middleware::from_fn_with_state(folder, hold_until_built));
    files.layer(middleware::from_fn(cache))
}

async fn hold_until_built(
    State(folder): State<PathBuf>,
    request: Request<axum::body::Body>,
    next: Next,
) -> Response {
    let Ok(progress) = tokio::fs::read_to_string(folder.join(PENDING)).await else {
        return next.run(request).await;
    };
    let text = format!(
        "The host's game is not ready for browsers yet. This page opens by itself when it is.\n\n{progress}"
    );
    (StatusCode::SERVICE_UNAVAILABLE, [(REFRESH, "5")], text).into_response()
}

/// Files under `pkg/` have their content's hash in their path, so they never change. The page that
/// names them is checked on every visit.
async fn cache(request: Request<axum::body::Body>, next: Next) -> Response {
    let hashed = request.uri().path().starts_with("/pkg/");
    let mut response = next.run(request).await;
    let lasting =
        hashed && (response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED);
    let policy = if lasting { "public, max-age=31536000, immutable" } else { "no-cache" };
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static(policy));
    response.headers_mut().insert(VARY, HeaderValue::from_static("accept-encoding"));
    response
}
