//! Notices when the content folder changes.
//!
//! The folder is polled, because the system's change events differ with every editor's way of
//! saving, and never come from a network drive or a folder that was replaced.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use coyote_content::Content;

use crate::platform::PlatformEvent;

const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// The path, modification time and size of each content file.
type Listing = Vec<(PathBuf, SystemTime, u64)>;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        poll.run_if(resource_exists::<Watch>).run_if(on_real_timer(POLL_INTERVAL)),
    );
}

#[derive(Resource)]
struct Watch {
    folder: PathBuf,
    listing: Listing,
}

/// Starts to watch `folder`, if there is one.
pub fn watch(world: &mut World, folder: Option<PathBuf>) {
    if let Some(folder) = folder {
        world.insert_resource(Watch { listing: list(&folder), folder });
    }
}

fn list(folder: &Path) -> Listing {
    let entries = ["", "fighters", "arenas", "items", "figures", "places"]
        .into_iter()
        .flat_map(|subfolder| folder.join(subfolder).read_dir())
        .flatten()
        .flatten();
    let is_ron =
        |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"));
    let describe = |path: PathBuf| {
        let metadata = path.metadata().ok()?;
        Some((path, metadata.modified().ok()?, metadata.len()))
    };
    entries.map(|entry| entry.path()).filter(is_ron).filter_map(describe).collect()
}

fn poll(mut commands: Commands, mut watch: ResMut<Watch>) {
    let listing = list(&watch.folder);
    if listing != watch.listing {
        watch.listing = listing;
        commands.trigger(PlatformEvent::Content(Content::from_dir(&watch.folder).map(Box::new)));
    }
}
