//! Fits the camera to the window, and hides the descendants of what is hidden.

use bevy::camera::RenderTargetInfo;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, fit_camera);
    // A heading gets its nodes just before the layout, and would otherwise miss a frame.
    app.add_systems(PostUpdate, propagate_visibility.after(bevy::ui::UiSystems::Prepare));
}

fn fit_camera(window: Single<&Window>, camera: Single<(&mut Camera, &mut Projection)>) {
    let (mut camera, mut projection) = camera.into_inner();
    let (physical_size, scale_factor) = (window.physical_size(), window.scale_factor());
    let fitted = camera.physical_target_size().zip(camera.target_scaling_factor());
    // A minimised window has no size.
    if fitted != Some((physical_size, scale_factor)) && physical_size.min_element() > 0 {
        projection.update(window.width(), window.height());
        camera.computed.target_info = Some(RenderTargetInfo { physical_size, scale_factor });
        camera.computed.clip_from_view = projection.get_clip_from_view();
    }
}

type MayHaveChanged = (With<Visibility>, Or<(Changed<Visibility>, Changed<ChildOf>)>);

fn propagate_visibility(
    changed: Query<Entity, MayHaveChanged>,
    family: Query<(&Visibility, Option<&ChildOf>, Option<&Children>)>,
    mut inherited: Query<&mut InheritedVisibility>,
) {
    let mut pending: Vec<_> = changed.iter().collect();
    while let Some(entity) = pending.pop() {
        let Ok((visibility, parent, children)) = family.get(entity) else { continue };
        let of_parent = parent.and_then(|parent| inherited.get(parent.parent()).ok().copied());
        let wanted = match visibility {
            Visibility::Inherited => of_parent.unwrap_or(InheritedVisibility::VISIBLE),
            Visibility::Visible => InheritedVisibility::VISIBLE,
            Visibility::Hidden => InheritedVisibility::HIDDEN,
        };
        if inherited.get_mut(entity).is_ok_and(|mut own| own.set_if_neq(wanted)) {
            pending.extend(children.into_iter().flatten());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_is_hidden_and_shown_with_its_parent_unless_it_hides_itself() {
        let mut app = App::new();
        app.add_systems(Update, propagate_visibility);
        let root = app.world_mut().spawn(Visibility::Inherited).id();
        let [child, shy] = [Visibility::Inherited, Visibility::Hidden]
            .map(|own| app.world_mut().spawn((own, ChildOf(root))).id());
        let grandchild = app.world_mut().spawn((Visibility::Inherited, ChildOf(child))).id();
        let mut seen_under = |visibility: Visibility| {
            app.world_mut().entity_mut(root).insert(visibility);
            app.update();
            [grandchild, shy]
                .map(|entity| app.world().get::<InheritedVisibility>(entity).unwrap().get())
        };
        assert_eq!(seen_under(Visibility::Inherited), [true, false]);
        assert_eq!(seen_under(Visibility::Hidden), [false, false]);
        assert_eq!(seen_under(Visibility::Inherited), [true, false]);
    }
}
