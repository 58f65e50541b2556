//! The server inside the game, and the web client that it serves, which may still be being built.

use std::io;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use coyote_net::Link;
use coyote_server::{DEFAULT_PORT, RunningServer, Server, page_progress};

use crate::platform::{NewRoom, PlatformEvent};
use crate::words::tr;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, poll_page_build.run_if(on_real_timer(Duration::from_secs(1))));
}

#[derive(Resource)]
pub struct Host {
    server: Option<RunningServer>,
    /// The web client's folder, if there is one.
    page: Option<PathBuf>,
    /// How far the web client's build has got. `None` once it is built.
    progress: Option<String>,
    /// The server's public address, if a tunnel leads to it.
    pub public_url: Option<String>,
}

impl Host {
    pub fn new(page: Option<PathBuf>) -> Self {
        Self {
            server: None,
            progress: page.as_deref().and_then(page_progress),
            page,
            public_url: None,
        }
    }

    pub fn has_server(&self) -> bool {
        true
    }

    fn start_server(&self) -> io::Result<RunningServer> {
        let bind = |port| Server::bind((Ipv4Addr::UNSPECIFIED, port).into());
        let server = match bind(DEFAULT_PORT) {
            // Any free port will do, except behind a tunnel, which leads to the default one.
            Err(_) if self.public_url.is_none() => bind(0)?,
            result => result?,
        };
        server.with_web(self.page.clone()).spawn()
    }

    /// Starts the server, unless it runs already, and makes a room on it.
    pub fn open_room(&mut self) -> Result<NewRoom, String> {
        let server = match self.server.take() {
            Some(server) => server,
            None => self.start_server().map_err(|error| {
                format!("cannot start a server on port {DEFAULT_PORT}: {error}")
            })?,
        };
        let origins = self.server.insert(server).origins();
        let own = Link::new_room(&origins[0]).map_err(|error| error.to_string())?;
        let public_origin = self.public_url.as_ref().unwrap_or(&origins[origins.len() - 1]);
        let invitation =
            Link::in_room(public_origin, own.room()).map_err(|error| error.to_string())?;
        Ok(NewRoom { own, invitation })
    }

    pub fn stop(&mut self) {
        self.server = None;
    }

    /// Why the room that is hosted here cannot be joined from a browser, if it cannot.
    pub fn why_no_browsers(&self) -> Option<String> {
        match (&self.server, &self.page, &self.progress) {
            (Some(_), None, _) => Some(tr!("no-page")),
            (Some(_), _, Some(progress)) => Some(tr!("page-building", progress = progress)),
            _ => None,
        }
    }
}

fn poll_page_build(mut commands: Commands, mut host: ResMut<Host>) {
    if host.progress.is_some() {
        host.progress = host.page.as_deref().and_then(page_progress);
        if host.progress.is_none() && host.server.is_some() {
            commands.trigger(PlatformEvent::PageBuilt);
        }
    }
}
