//! Which system makes the page of each screen, and the page that is up.

use std::collections::HashMap;

use bevy::ecs::system::SystemId;
use bevy::prelude::*;

use super::cursor::Cursor;
use super::page::Page;
use super::typing::Draft;
use crate::flow::{AdvanceSet, Library, Notices, Screen};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PageRegistry>()
        .init_resource::<OpenPage>()
        .add_systems(Update, refresh.after(AdvanceSet));
}

/// The system that makes each screen's page.
#[derive(Resource, Default)]
struct PageRegistry(HashMap<Screen, SystemId<(), Page>>);

/// The current screen's page. During a match there is none.
#[derive(Resource, Default, PartialEq)]
pub struct OpenPage(pub Option<Page>);

/// Registers the system that makes the page of `screen`. It runs on every frame of that screen.
pub(super) fn add_page<M>(
    app: &mut App,
    screen: Screen,
    page: impl IntoSystem<(), Page, M> + 'static,
) {
    let system = app.register_system(page);
    app.world_mut().resource_mut::<PageRegistry>().0.insert(screen, system);
}

/// Makes the current screen's page again, and stores it if it has changed.
pub(super) fn refresh(world: &mut World) {
    let system =
        world.resource::<PageRegistry>().0.get(world.resource::<State<Screen>>().get()).copied();
    let page = system.map(|system| {
        world.run_system(system).expect("a screen opens only with what its page needs")
    });
    let mut cursor = world.resource_mut::<Cursor>();
    if let Some(page) = &page
        && !cursor.is_placed
    {
        cursor.is_placed = true;
        if let Some((row, column)) = page.chosen() {
            cursor.row = row;
            cursor.column = column;
        }
    }
    let page = page.map(|page| world.resource::<Draft>().name_box().unwrap_or(page));
    let said = world.resource::<Notices>().beside_menu.as_deref();
    let notices =
        said.into_iter().chain(world.resource::<Library>().errors()).map(str::to_owned).collect();
    world
        .resource_mut::<OpenPage>()
        .set_if_neq(OpenPage(page.map(|page| Page { notices, ..page })));
}
