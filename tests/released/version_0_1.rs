// Written by write.py.
const _: () = {
    fn f(it: &coyote_bot::Level) {
        match it {
            coyote_bot::Level::Easy {} => {}
            coyote_bot::Level::Normal {} => {}
            coyote_bot::Level::Hard {} => {}
            _ => {}
        }
    }
};
const _: &[coyote_bot::Level] = <coyote_bot::Level>::ALL;
const _: () = {
    fn f()
    where
        coyote_bot::Level: core::marker::Send,
        coyote_bot::Level: core::marker::Sync,
        coyote_bot::Level: core::marker::Unpin,
        coyote_bot::Level: core::panic::UnwindSafe,
        coyote_bot::Level: core::panic::RefUnwindSafe,
        coyote_bot::Level: core::clone::Clone,
        coyote_bot::Level: core::marker::Copy,
        coyote_bot::Level: core::fmt::Debug,
        coyote_bot::Level: core::default::Default,
        coyote_bot::Level: core::cmp::PartialEq,
        coyote_bot::Level: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_bot::Bot) {
        match it {
            coyote_bot::Bot { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: coyote_core::Seat, a1: coyote_bot::Level, a2: u64) -> coyote_bot::Bot {
        <coyote_bot::Bot>::new(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_bot::Bot,
        a1: &coyote_core::State,
        a2: &coyote_core::MatchSetup,
        a3: &dyn coyote_core::Stage,
    ) -> coyote_core::Input {
        <coyote_bot::Bot>::input(a0, a1, a2, a3)
    }
};
const _: () = {
    fn f()
    where
        coyote_bot::Bot: core::marker::Send,
        coyote_bot::Bot: core::marker::Sync,
        coyote_bot::Bot: core::marker::Unpin,
        coyote_bot::Bot: core::panic::UnwindSafe,
        coyote_bot::Bot: core::panic::RefUnwindSafe,
        coyote_bot::Bot: core::clone::Clone,
        coyote_bot::Bot: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_content::Document) {
        match it {
            coyote_content::Document { .. } => {}
        }
    }
};
const _: () = {
    fn f(
        a0: impl core::convert::Into<alloc::string::String>,
        a1: &str,
    ) -> coyote_content::Document {
        <coyote_content::Document>::new(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &impl serde::ser::Serialize,
        a1: usize,
    ) -> core::result::Result<alloc::string::String, coyote_content::ContentError> {
        <coyote_content::Document>::write(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &std::path::Path,
    ) -> core::result::Result<coyote_content::Document, coyote_content::ContentError> {
        <coyote_content::Document>::open(a0)
    }
};
const _: () = {
    fn f<T: serde::de::DeserializeOwned>(
        a0: &coyote_content::Document,
        a1: u32,
    ) -> core::result::Result<T, coyote_content::ContentError> {
        <coyote_content::Document>::parse(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_content::Document,
        a1: &[coyote_core::data::Key],
        a2: impl core::fmt::Display,
    ) -> coyote_content::ContentError {
        <coyote_content::Document>::error_at(a0, a1, a2)
    }
};
const _: () = {
    fn f()
    where
        coyote_content::Document: core::marker::Send,
        coyote_content::Document: core::marker::Sync,
        coyote_content::Document: core::marker::Unpin,
        coyote_content::Document: core::panic::UnwindSafe,
        coyote_content::Document: core::panic::RefUnwindSafe,
        coyote_content::Document: core::clone::Clone,
        coyote_content::Document: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_content::ContentError) {
        match it {
            coyote_content::ContentError { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &coyote_content::ContentError) -> core::option::Option<&str> {
        <coyote_content::ContentError>::file(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_content::ContentError) -> core::option::Option<(usize, usize)> {
        <coyote_content::ContentError>::position(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_content::ContentError) -> &str {
        <coyote_content::ContentError>::message(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_content::ContentError: core::marker::Send,
        coyote_content::ContentError: core::marker::Sync,
        coyote_content::ContentError: core::marker::Unpin,
        coyote_content::ContentError: core::panic::UnwindSafe,
        coyote_content::ContentError: core::panic::RefUnwindSafe,
        coyote_content::ContentError: core::clone::Clone,
        coyote_content::ContentError: core::fmt::Debug,
        coyote_content::ContentError: core::cmp::PartialEq,
        coyote_content::ContentError: core::cmp::Eq,
        coyote_content::ContentError: core::fmt::Display,
        coyote_content::ContentError: core::error::Error,
    {
    }
};
const _: () = {
    fn f<T>(it: &coyote_content::Sound<T>) {
        match it {
            coyote_content::Sound { name: p0, document: p1, value: p2, .. } => {
                let _: &alloc::string::String = p0;
                let _: &coyote_content::Document = p1;
                let _: &T = p2;
            }
        }
    }
};
const _: () = {
    fn f(it: &coyote_content::Survey) {
        match it {
            coyote_content::Survey {
                tuning: p0,
                fighters: p1,
                arenas: p2,
                errors: p3,
                files: p4,
                ..
            } => {
                let _: &core::option::Option<coyote_core::data::Tuning> = p0;
                let _: &alloc::vec::Vec<coyote_content::Sound<coyote_core::data::Fighter>> = p1;
                let _: &alloc::vec::Vec<coyote_content::Sound<coyote_core::data::Arena>> = p2;
                let _: &alloc::vec::Vec<coyote_content::ContentError> = p3;
                let _: &usize = p4;
            }
        }
    }
};
const _: () = {
    fn f(a0: core::option::Option<&std::path::Path>) -> coyote_content::Survey {
        <coyote_content::Survey>::of(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_content::Survey: core::marker::Send,
        coyote_content::Survey: core::marker::Sync,
        coyote_content::Survey: core::marker::Unpin,
        coyote_content::Survey: core::panic::UnwindSafe,
        coyote_content::Survey: core::panic::RefUnwindSafe,
        coyote_content::Survey: core::clone::Clone,
        coyote_content::Survey: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_content::Content) {
        match it {
            coyote_content::Content { .. } => {}
        }
    }
};
const _: () = {
    fn f() -> coyote_content::Content {
        <coyote_content::Content>::stock()
    }
};
const _: () = {
    fn f(
        a0: &std::path::Path,
    ) -> core::result::Result<coyote_content::Content, coyote_content::ContentError> {
        <coyote_content::Content>::from_dir(a0)
    }
};
const _: () = {
    fn f(
        a0: core::option::Option<&std::path::Path>,
    ) -> core::result::Result<coyote_content::Content, coyote_content::ContentError> {
        <coyote_content::Content>::from_dir_or_stock(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_content::Content) -> &coyote_core::data::Tuning {
        <coyote_content::Content>::tuning(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_content::Content) -> alloc::vec::Vec<&str> {
        <coyote_content::Content>::fighter_names(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_content::Content) -> alloc::vec::Vec<&str> {
        <coyote_content::Content>::arena_names(a0)
    }
};
const _: () = {
    fn f<'s>(
        a0: &'s coyote_content::Content,
        a1: &str,
    ) -> core::result::Result<&'s coyote_core::data::Fighter, coyote_content::ContentError> {
        <coyote_content::Content>::fighter(a0, a1)
    }
};
const _: () = {
    fn f<'s>(
        a0: &'s coyote_content::Content,
        a1: &str,
    ) -> core::result::Result<&'s coyote_core::data::Arena, coyote_content::ContentError> {
        <coyote_content::Content>::arena(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_content::Content,
        a1: &str,
        a2: impl core::iter::IntoIterator<Item: core::convert::AsRef<str>>,
    ) -> core::result::Result<coyote_core::data::Rules, coyote_content::ContentError> {
        <coyote_content::Content>::rules(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_content::Content,
        a1: &str,
        a2: impl core::convert::AsRef<[u8]>,
    ) -> core::result::Result<coyote_content::Added, coyote_content::ContentError> {
        <coyote_content::Content>::add_file(a0, a1, a2)
    }
};
const _: () = {
    fn f()
    where
        coyote_content::Content: core::marker::Send,
        coyote_content::Content: core::marker::Sync,
        coyote_content::Content: core::marker::Unpin,
        coyote_content::Content: core::panic::UnwindSafe,
        coyote_content::Content: core::panic::RefUnwindSafe,
        coyote_content::Content: core::clone::Clone,
        coyote_content::Content: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_content::Added) {
        match it {
            coyote_content::Added::Fighter { 0: p0 } => {
                let _: &alloc::string::String = p0;
            }
            coyote_content::Added::Arena { 0: p0 } => {
                let _: &alloc::string::String = p0;
            }
            coyote_content::Added::Tuning {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_content::Added: core::marker::Send,
        coyote_content::Added: core::marker::Sync,
        coyote_content::Added: core::marker::Unpin,
        coyote_content::Added: core::panic::UnwindSafe,
        coyote_content::Added: core::panic::RefUnwindSafe,
        coyote_content::Added: core::clone::Clone,
        coyote_content::Added: core::fmt::Debug,
        coyote_content::Added: core::cmp::PartialEq,
        coyote_content::Added: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Arena) {
        match it {
            coyote_core::data::Arena {
                format: p0,
                about: p1,
                bounds: p2,
                spawns: p3,
                solids: p4,
                ..
            } => {
                let _: &u32 = p0;
                let _: &alloc::string::String = p1;
                let _: &coyote_core::data::Bounds = p2;
                let _: &alloc::vec::Vec<coyote_core::data::Spawn> = p3;
                let _: &alloc::vec::Vec<coyote_core::data::Solid> = p4;
            }
        }
    }
};
const _: () = {
    fn f(a0: alloc::vec::Vec<coyote_core::data::Solid>) -> coyote_core::data::Arena {
        <coyote_core::data::Arena>::from_solids(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Arena) -> alloc::vec::Vec<coyote_core::data::Problem> {
        <coyote_core::data::Arena>::problems(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Arena: core::marker::Send,
        coyote_core::data::Arena: core::marker::Sync,
        coyote_core::data::Arena: core::marker::Unpin,
        coyote_core::data::Arena: core::panic::UnwindSafe,
        coyote_core::data::Arena: core::panic::RefUnwindSafe,
        coyote_core::data::Arena: core::clone::Clone,
        coyote_core::data::Arena: core::fmt::Debug,
        coyote_core::data::Arena: core::cmp::PartialEq,
        coyote_core::data::Arena: core::cmp::Eq,
        coyote_core::data::Arena: serde::ser::Serialize,
        for<'de> coyote_core::data::Arena: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Bounds) {
        match it {
            coyote_core::data::Bounds { min: p0, max: p1, .. } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Vec3 = p1;
            }
        }
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Bounds, a1: coyote_core::Vec3) -> bool {
        <coyote_core::data::Bounds>::contains(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Bounds: core::marker::Send,
        coyote_core::data::Bounds: core::marker::Sync,
        coyote_core::data::Bounds: core::marker::Unpin,
        coyote_core::data::Bounds: core::panic::UnwindSafe,
        coyote_core::data::Bounds: core::panic::RefUnwindSafe,
        coyote_core::data::Bounds: core::clone::Clone,
        coyote_core::data::Bounds: core::marker::Copy,
        coyote_core::data::Bounds: core::fmt::Debug,
        coyote_core::data::Bounds: core::cmp::PartialEq,
        coyote_core::data::Bounds: core::cmp::Eq,
        coyote_core::data::Bounds: serde::ser::Serialize,
        for<'de> coyote_core::data::Bounds: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Solid) {
        match it {
            coyote_core::data::Solid::Box { center: p0, size: p1, degrees: p2, .. } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Vec3 = p1;
                let _: &coyote_core::Vec3 = p2;
            }
            coyote_core::data::Solid::Ramp { center: p0, size: p1, degrees: p2, .. } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Vec3 = p1;
                let _: &coyote_core::Vec3 = p2;
            }
            coyote_core::data::Solid::Cylinder {
                center: p0,
                radius: p1,
                height: p2,
                degrees: p3,
                ..
            } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Fx = p1;
                let _: &coyote_core::Fx = p2;
                let _: &coyote_core::Vec3 = p3;
            }
            _ => {}
        }
    }
};
const _: () = {
    const fn f(a0: coyote_core::Vec3, a1: coyote_core::Vec3) -> coyote_core::data::Solid {
        <coyote_core::data::Solid>::cuboid(a0, a1)
    }
};
const _: () = {
    const fn f(a0: coyote_core::Vec3, a1: coyote_core::Vec3) -> coyote_core::data::Solid {
        <coyote_core::data::Solid>::ramp(a0, a1)
    }
};
const _: () = {
    const fn f(
        a0: coyote_core::Vec3,
        a1: coyote_core::Fx,
        a2: coyote_core::Fx,
    ) -> coyote_core::data::Solid {
        <coyote_core::data::Solid>::cylinder(a0, a1, a2)
    }
};
const _: () = {
    fn f(a0: coyote_core::data::Solid, a1: coyote_core::Vec3) -> coyote_core::data::Solid {
        <coyote_core::data::Solid>::with_degrees(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Solid) -> coyote_core::Vec3 {
        <coyote_core::data::Solid>::center(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Solid) -> coyote_core::Vec3 {
        <coyote_core::data::Solid>::degrees(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Solid) -> coyote_core::Vec3 {
        <coyote_core::data::Solid>::size(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Solid: core::marker::Send,
        coyote_core::data::Solid: core::marker::Sync,
        coyote_core::data::Solid: core::marker::Unpin,
        coyote_core::data::Solid: core::panic::UnwindSafe,
        coyote_core::data::Solid: core::panic::RefUnwindSafe,
        coyote_core::data::Solid: core::clone::Clone,
        coyote_core::data::Solid: core::marker::Copy,
        coyote_core::data::Solid: core::fmt::Debug,
        coyote_core::data::Solid: core::cmp::PartialEq,
        coyote_core::data::Solid: core::cmp::Eq,
        coyote_core::data::Solid: serde::ser::Serialize,
        for<'de> coyote_core::data::Solid: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Spawn) {
        match it {
            coyote_core::data::Spawn { at: p0, facing: p1, .. } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &(coyote_core::Fx, coyote_core::Fx) = p1;
            }
        }
    }
};
const _: () = {
    fn f(a0: coyote_core::Vec3, a1: coyote_core::Vec3) -> coyote_core::data::Spawn {
        <coyote_core::data::Spawn>::new(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::data::Spawn,
        a1: &coyote_core::data::Bounds,
    ) -> alloc::vec::Vec<coyote_core::data::Problem> {
        <coyote_core::data::Spawn>::problems(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Spawn: core::marker::Send,
        coyote_core::data::Spawn: core::marker::Sync,
        coyote_core::data::Spawn: core::marker::Unpin,
        coyote_core::data::Spawn: core::panic::UnwindSafe,
        coyote_core::data::Spawn: core::panic::RefUnwindSafe,
        coyote_core::data::Spawn: core::clone::Clone,
        coyote_core::data::Spawn: core::marker::Copy,
        coyote_core::data::Spawn: core::fmt::Debug,
        coyote_core::data::Spawn: core::cmp::PartialEq,
        coyote_core::data::Spawn: core::cmp::Eq,
        coyote_core::data::Spawn: serde::ser::Serialize,
        for<'de> coyote_core::data::Spawn: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Key) {
        match it {
            coyote_core::data::Key::Field { 0: p0 } => {
                let _: &&'static str = p0;
            }
            coyote_core::data::Key::Index { 0: p0 } => {
                let _: &usize = p0;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Key: core::marker::Send,
        coyote_core::data::Key: core::marker::Sync,
        coyote_core::data::Key: core::marker::Unpin,
        coyote_core::data::Key: core::panic::UnwindSafe,
        coyote_core::data::Key: core::panic::RefUnwindSafe,
        coyote_core::data::Key: core::clone::Clone,
        coyote_core::data::Key: core::marker::Copy,
        coyote_core::data::Key: core::fmt::Debug,
        coyote_core::data::Key: core::cmp::PartialEq,
        coyote_core::data::Key: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Problem) {
        match it {
            coyote_core::data::Problem { path: p0, message: p1, unknown_move: p2, .. } => {
                let _: &alloc::vec::Vec<coyote_core::data::Key> = p0;
                let _: &alloc::string::String = p1;
                let _: &core::option::Option<alloc::string::String> = p2;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Problem: core::marker::Send,
        coyote_core::data::Problem: core::marker::Sync,
        coyote_core::data::Problem: core::marker::Unpin,
        coyote_core::data::Problem: core::panic::UnwindSafe,
        coyote_core::data::Problem: core::panic::RefUnwindSafe,
        coyote_core::data::Problem: core::clone::Clone,
        coyote_core::data::Problem: core::fmt::Debug,
        coyote_core::data::Problem: core::cmp::PartialEq,
        coyote_core::data::Problem: core::cmp::Eq,
        coyote_core::data::Problem: core::fmt::Display,
        coyote_core::data::Problem: core::error::Error,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Body) {
        match it {
            coyote_core::data::Body { radius: p0, height: p1, chest: p2, .. } => {
                let _: &coyote_core::Fx = p0;
                let _: &coyote_core::Fx = p1;
                let _: &coyote_core::Fx = p2;
            }
        }
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Body, a1: coyote_core::Vec3) -> coyote_core::geometry::Capsule {
        <coyote_core::data::Body>::at(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Body, a1: coyote_core::Vec3) -> coyote_core::Vec3 {
        <coyote_core::data::Body>::chest_at(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Body: core::marker::Send,
        coyote_core::data::Body: core::marker::Sync,
        coyote_core::data::Body: core::marker::Unpin,
        coyote_core::data::Body: core::panic::UnwindSafe,
        coyote_core::data::Body: core::panic::RefUnwindSafe,
        coyote_core::data::Body: core::clone::Clone,
        coyote_core::data::Body: core::marker::Copy,
        coyote_core::data::Body: core::fmt::Debug,
        coyote_core::data::Body: core::cmp::PartialEq,
        coyote_core::data::Body: core::cmp::Eq,
        coyote_core::data::Body: serde::ser::Serialize,
        for<'de> coyote_core::data::Body: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Buttons) {
        match it {
            coyote_core::data::Buttons { light: p0, heavy: p1, special: p2, air: p3, .. } => {
                let _: &alloc::string::String = p0;
                let _: &alloc::string::String = p1;
                let _: &alloc::string::String = p2;
                let _: &alloc::string::String = p3;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Buttons: core::marker::Send,
        coyote_core::data::Buttons: core::marker::Sync,
        coyote_core::data::Buttons: core::marker::Unpin,
        coyote_core::data::Buttons: core::panic::UnwindSafe,
        coyote_core::data::Buttons: core::panic::RefUnwindSafe,
        coyote_core::data::Buttons: core::clone::Clone,
        coyote_core::data::Buttons: core::fmt::Debug,
        coyote_core::data::Buttons: core::cmp::PartialEq,
        coyote_core::data::Buttons: core::cmp::Eq,
        coyote_core::data::Buttons: serde::ser::Serialize,
        for<'de> coyote_core::data::Buttons: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Dodge) {
        match it {
            coyote_core::data::Dodge { frames: p0, invulnerable: p1, speed: p2, .. } => {
                let _: &u16 = p0;
                let _: &coyote_core::data::FrameRange = p1;
                let _: &coyote_core::Fx = p2;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Dodge: core::marker::Send,
        coyote_core::data::Dodge: core::marker::Sync,
        coyote_core::data::Dodge: core::marker::Unpin,
        coyote_core::data::Dodge: core::panic::UnwindSafe,
        coyote_core::data::Dodge: core::panic::RefUnwindSafe,
        coyote_core::data::Dodge: core::clone::Clone,
        coyote_core::data::Dodge: core::marker::Copy,
        coyote_core::data::Dodge: core::fmt::Debug,
        coyote_core::data::Dodge: core::cmp::PartialEq,
        coyote_core::data::Dodge: core::cmp::Eq,
        coyote_core::data::Dodge: serde::ser::Serialize,
        for<'de> coyote_core::data::Dodge: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Fighter) {
        match it {
            coyote_core::data::Fighter {
                format: p0,
                about: p1,
                health: p2,
                weight: p3,
                run_speed: p4,
                jump_speed: p5,
                body: p6,
                hurtboxes: p7,
                dodge: p8,
                air_dodge: p9,
                buttons: p10,
                moves: p11,
                ..
            } => {
                let _: &u32 = p0;
                let _: &alloc::string::String = p1;
                let _: &u16 = p2;
                let _: &coyote_core::Fx = p3;
                let _: &coyote_core::Fx = p4;
                let _: &coyote_core::Fx = p5;
                let _: &coyote_core::data::Body = p6;
                let _: &alloc::vec::Vec<coyote_core::data::Hurtbox> = p7;
                let _: &coyote_core::data::Dodge = p8;
                let _: &coyote_core::data::Dodge = p9;
                let _: &coyote_core::data::Buttons = p10;
                let _: &alloc::vec::Vec<coyote_core::data::Move> = p11;
            }
        }
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Fighter) -> alloc::vec::Vec<coyote_core::data::Problem> {
        <coyote_core::data::Fighter>::problems(a0)
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::data::Fighter,
        a1: &str,
    ) -> core::option::Option<coyote_core::data::MoveId> {
        <coyote_core::data::Fighter>::find_move(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::data::Fighter,
        a1: coyote_core::Button,
        a2: bool,
    ) -> core::option::Option<coyote_core::data::MoveId> {
        <coyote_core::data::Fighter>::move_on(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::data::Fighter,
        a1: usize,
    ) -> core::option::Option<coyote_core::data::MoveId> {
        <coyote_core::data::Fighter>::move_at(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Fighter: core::marker::Send,
        coyote_core::data::Fighter: core::marker::Sync,
        coyote_core::data::Fighter: core::marker::Unpin,
        coyote_core::data::Fighter: core::panic::UnwindSafe,
        coyote_core::data::Fighter: core::panic::RefUnwindSafe,
        coyote_core::data::Fighter: core::clone::Clone,
        coyote_core::data::Fighter: core::fmt::Debug,
        coyote_core::data::Fighter: core::cmp::PartialEq,
        coyote_core::data::Fighter: core::cmp::Eq,
        coyote_core::data::Fighter: serde::ser::Serialize,
        for<'de> coyote_core::data::Fighter: serde::de::Deserialize<'de>,
        coyote_core::data::Fighter: core::ops::Index<coyote_core::data::MoveId>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Hurtbox) {
        match it {
            coyote_core::data::Hurtbox { bottom: p0, top: p1, radius: p2, .. } => {
                let _: &coyote_core::Fx = p0;
                let _: &coyote_core::Fx = p1;
                let _: &coyote_core::Fx = p2;
            }
        }
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Hurtbox, a1: coyote_core::Vec3) -> coyote_core::geometry::Capsule {
        <coyote_core::data::Hurtbox>::at(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Hurtbox: core::marker::Send,
        coyote_core::data::Hurtbox: core::marker::Sync,
        coyote_core::data::Hurtbox: core::marker::Unpin,
        coyote_core::data::Hurtbox: core::panic::UnwindSafe,
        coyote_core::data::Hurtbox: core::panic::RefUnwindSafe,
        coyote_core::data::Hurtbox: core::clone::Clone,
        coyote_core::data::Hurtbox: core::marker::Copy,
        coyote_core::data::Hurtbox: core::fmt::Debug,
        coyote_core::data::Hurtbox: core::cmp::PartialEq,
        coyote_core::data::Hurtbox: core::cmp::Eq,
        coyote_core::data::Hurtbox: serde::ser::Serialize,
        for<'de> coyote_core::data::Hurtbox: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Hitbox) {
        match it {
            coyote_core::data::Hitbox {
                shape: p0,
                frames: p1,
                path: p2,
                through_walls: p3,
                ..
            } => {
                let _: &coyote_core::data::Shape = p0;
                let _: &core::option::Option<coyote_core::data::FrameRange> = p1;
                let _: &alloc::vec::Vec<coyote_core::data::Pose> = p2;
                let _: &bool = p3;
            }
        }
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::data::Hitbox,
        a1: &coyote_core::data::Move,
    ) -> coyote_core::data::FrameRange {
        <coyote_core::data::Hitbox>::frames_in(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::data::Hitbox,
        a1: &coyote_core::data::Move,
        a2: coyote_core::Fx,
    ) -> coyote_core::data::Pose {
        <coyote_core::data::Hitbox>::pose(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::data::Hitbox,
        a1: coyote_core::data::Pose,
        a2: &coyote_core::data::Body,
        a3: coyote_core::Vec3,
        a4: coyote_core::Vec3,
    ) -> coyote_core::data::Volume {
        <coyote_core::data::Hitbox>::volume(a0, a1, a2, a3, a4)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Hitbox: core::marker::Send,
        coyote_core::data::Hitbox: core::marker::Sync,
        coyote_core::data::Hitbox: core::marker::Unpin,
        coyote_core::data::Hitbox: core::panic::UnwindSafe,
        coyote_core::data::Hitbox: core::panic::RefUnwindSafe,
        coyote_core::data::Hitbox: core::clone::Clone,
        coyote_core::data::Hitbox: core::fmt::Debug,
        coyote_core::data::Hitbox: core::cmp::PartialEq,
        coyote_core::data::Hitbox: core::cmp::Eq,
        coyote_core::data::Hitbox: serde::ser::Serialize,
        for<'de> coyote_core::data::Hitbox: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Pose) {
        match it {
            coyote_core::data::Pose { shift: p0, tilt: p1, turn: p2, .. } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Fx = p1;
                let _: &coyote_core::Fx = p2;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Pose: core::marker::Send,
        coyote_core::data::Pose: core::marker::Sync,
        coyote_core::data::Pose: core::marker::Unpin,
        coyote_core::data::Pose: core::panic::UnwindSafe,
        coyote_core::data::Pose: core::panic::RefUnwindSafe,
        coyote_core::data::Pose: core::clone::Clone,
        coyote_core::data::Pose: core::marker::Copy,
        coyote_core::data::Pose: core::fmt::Debug,
        coyote_core::data::Pose: core::default::Default,
        coyote_core::data::Pose: core::cmp::PartialEq,
        coyote_core::data::Pose: core::cmp::Eq,
        coyote_core::data::Pose: serde::ser::Serialize,
        for<'de> coyote_core::data::Pose: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Shape) {
        match it {
            coyote_core::data::Shape::Sphere { center: p0, radius: p1 } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Fx = p1;
            }
            coyote_core::data::Shape::Capsule { from: p0, to: p1, radius: p2 } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Vec3 = p1;
                let _: &coyote_core::Fx = p2;
            }
            coyote_core::data::Shape::Box { center: p0, size: p1 } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Vec3 = p1;
            }
            coyote_core::data::Shape::Sweep { hilt: p0, tip: p1, radius: p2 } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Vec3 = p1;
                let _: &coyote_core::Fx = p2;
            }
            coyote_core::data::Shape::Ray { origin: p0, range: p1, radius: p2 } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Fx = p1;
                let _: &coyote_core::Fx = p2;
            }
            coyote_core::data::Shape::Blast { origin: p0, radius: p1 } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Fx = p1;
            }
            coyote_core::data::Shape::Cone { origin: p0, radius: p1, degrees: p2 } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Fx = p1;
                let _: &coyote_core::Fx = p2;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Shape: core::marker::Send,
        coyote_core::data::Shape: core::marker::Sync,
        coyote_core::data::Shape: core::marker::Unpin,
        coyote_core::data::Shape: core::panic::UnwindSafe,
        coyote_core::data::Shape: core::panic::RefUnwindSafe,
        coyote_core::data::Shape: core::clone::Clone,
        coyote_core::data::Shape: core::marker::Copy,
        coyote_core::data::Shape: core::fmt::Debug,
        coyote_core::data::Shape: core::cmp::PartialEq,
        coyote_core::data::Shape: core::cmp::Eq,
        coyote_core::data::Shape: serde::ser::Serialize,
        for<'de> coyote_core::data::Shape: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Volume) {
        match it {
            coyote_core::data::Volume::Capsule { 0: p0 } => {
                let _: &coyote_core::geometry::Capsule = p0;
            }
            coyote_core::data::Volume::Box { 0: p0 } => {
                let _: &coyote_core::geometry::Cuboid = p0;
            }
            coyote_core::data::Volume::Blade { 0: p0 } => {
                let _: &coyote_core::geometry::Capsule = p0;
            }
            coyote_core::data::Volume::Ray { 0: p0 } => {
                let _: &coyote_core::geometry::Capsule = p0;
            }
            coyote_core::data::Volume::Area { 0: p0 } => {
                let _: &coyote_core::geometry::Area = p0;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Volume: core::marker::Send,
        coyote_core::data::Volume: core::marker::Sync,
        coyote_core::data::Volume: core::marker::Unpin,
        coyote_core::data::Volume: core::panic::UnwindSafe,
        coyote_core::data::Volume: core::panic::RefUnwindSafe,
        coyote_core::data::Volume: core::clone::Clone,
        coyote_core::data::Volume: core::marker::Copy,
        coyote_core::data::Volume: core::fmt::Debug,
        coyote_core::data::Volume: core::cmp::PartialEq,
        coyote_core::data::Volume: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::FrameRange) {
        match it {
            coyote_core::data::FrameRange { 0: p0, 1: p1 } => {
                let _: &u16 = p0;
                let _: &u16 = p1;
            }
        }
    }
};
const _: () = {
    fn f(a0: coyote_core::data::FrameRange, a1: u16) -> bool {
        <coyote_core::data::FrameRange>::contains(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::FrameRange: core::marker::Send,
        coyote_core::data::FrameRange: core::marker::Sync,
        coyote_core::data::FrameRange: core::marker::Unpin,
        coyote_core::data::FrameRange: core::panic::UnwindSafe,
        coyote_core::data::FrameRange: core::panic::RefUnwindSafe,
        coyote_core::data::FrameRange: core::clone::Clone,
        coyote_core::data::FrameRange: core::marker::Copy,
        coyote_core::data::FrameRange: core::fmt::Debug,
        coyote_core::data::FrameRange: core::cmp::PartialEq,
        coyote_core::data::FrameRange: core::cmp::Eq,
        coyote_core::data::FrameRange: serde::ser::Serialize,
        for<'de> coyote_core::data::FrameRange: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::HitGroup) {
        match it {
            coyote_core::data::HitGroup { hit: p0, hitboxes: p1, .. } => {
                let _: &coyote_core::data::Strike = p0;
                let _: &alloc::vec::Vec<coyote_core::data::Hitbox> = p1;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::HitGroup: core::marker::Send,
        coyote_core::data::HitGroup: core::marker::Sync,
        coyote_core::data::HitGroup: core::marker::Unpin,
        coyote_core::data::HitGroup: core::panic::UnwindSafe,
        coyote_core::data::HitGroup: core::panic::RefUnwindSafe,
        coyote_core::data::HitGroup: core::clone::Clone,
        coyote_core::data::HitGroup: core::fmt::Debug,
        coyote_core::data::HitGroup: core::cmp::PartialEq,
        coyote_core::data::HitGroup: core::cmp::Eq,
        coyote_core::data::HitGroup: serde::ser::Serialize,
        for<'de> coyote_core::data::HitGroup: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Move) {
        match it {
            coyote_core::data::Move {
                name: p0,
                startup: p1,
                active: p2,
                recovery: p3,
                lunge: p4,
                steer: p5,
                chain: p6,
                shield: p7,
                hits: p8,
                projectile: p9,
                ..
            } => {
                let _: &alloc::string::String = p0;
                let _: &u16 = p1;
                let _: &u16 = p2;
                let _: &u16 = p3;
                let _: &coyote_core::Fx = p4;
                let _: &coyote_core::Fx = p5;
                let _: &core::option::Option<alloc::string::String> = p6;
                let _: &core::option::Option<coyote_core::data::Shield> = p7;
                let _: &alloc::vec::Vec<coyote_core::data::HitGroup> = p8;
                let _: &core::option::Option<coyote_core::data::Projectile> = p9;
            }
        }
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Move) -> u16 {
        <coyote_core::data::Move>::duration(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Move, a1: u16) -> core::option::Option<u16> {
        <coyote_core::data::Move>::active_frame(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Move, a1: u16) -> bool {
        <coyote_core::data::Move>::is_recovering(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Move: core::marker::Send,
        coyote_core::data::Move: core::marker::Sync,
        coyote_core::data::Move: core::marker::Unpin,
        coyote_core::data::Move: core::panic::UnwindSafe,
        coyote_core::data::Move: core::panic::RefUnwindSafe,
        coyote_core::data::Move: core::clone::Clone,
        coyote_core::data::Move: core::fmt::Debug,
        coyote_core::data::Move: core::cmp::PartialEq,
        coyote_core::data::Move: core::cmp::Eq,
        coyote_core::data::Move: serde::ser::Serialize,
        for<'de> coyote_core::data::Move: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::MoveId) {
        match it {
            coyote_core::data::MoveId { .. } => {}
        }
    }
};
const _: () = {
    const fn f(a0: coyote_core::data::MoveId) -> usize {
        <coyote_core::data::MoveId>::index(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::MoveId: core::marker::Send,
        coyote_core::data::MoveId: core::marker::Sync,
        coyote_core::data::MoveId: core::marker::Unpin,
        coyote_core::data::MoveId: core::panic::UnwindSafe,
        coyote_core::data::MoveId: core::panic::RefUnwindSafe,
        coyote_core::data::Fighter: core::ops::Index<coyote_core::data::MoveId>,
        coyote_core::data::MoveId: core::clone::Clone,
        coyote_core::data::MoveId: core::marker::Copy,
        coyote_core::data::MoveId: core::fmt::Debug,
        coyote_core::data::MoveId: core::cmp::PartialEq,
        coyote_core::data::MoveId: core::cmp::Eq,
        coyote_core::data::MoveId: core::cmp::PartialOrd,
        coyote_core::data::MoveId: core::cmp::Ord,
        coyote_core::data::MoveId: core::hash::Hash,
        coyote_core::data::MoveId: serde::ser::Serialize,
        for<'de> coyote_core::data::MoveId: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Projectile) {
        match it {
            coyote_core::data::Projectile {
                from: p0,
                velocity: p1,
                gravity: p2,
                radius: p3,
                frames: p4,
                hit: p5,
                zone: p6,
                ..
            } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Vec3 = p1;
                let _: &coyote_core::Fx = p2;
                let _: &coyote_core::Fx = p3;
                let _: &u16 = p4;
                let _: &coyote_core::data::Strike = p5;
                let _: &core::option::Option<coyote_core::data::Zone> = p6;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Projectile: core::marker::Send,
        coyote_core::data::Projectile: core::marker::Sync,
        coyote_core::data::Projectile: core::marker::Unpin,
        coyote_core::data::Projectile: core::panic::UnwindSafe,
        coyote_core::data::Projectile: core::panic::RefUnwindSafe,
        coyote_core::data::Projectile: core::clone::Clone,
        coyote_core::data::Projectile: core::marker::Copy,
        coyote_core::data::Projectile: core::fmt::Debug,
        coyote_core::data::Projectile: core::cmp::PartialEq,
        coyote_core::data::Projectile: core::cmp::Eq,
        coyote_core::data::Projectile: serde::ser::Serialize,
        for<'de> coyote_core::data::Projectile: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Shield) {
        match it {
            coyote_core::data::Shield { center: p0, radius: p1, height: p2, .. } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Fx = p1;
                let _: &coyote_core::Fx = p2;
            }
        }
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::data::Shield,
        a1: coyote_core::Vec3,
        a2: coyote_core::Vec3,
    ) -> coyote_core::geometry::Capsule {
        <coyote_core::data::Shield>::at(a0, a1, a2)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Shield: core::marker::Send,
        coyote_core::data::Shield: core::marker::Sync,
        coyote_core::data::Shield: core::marker::Unpin,
        coyote_core::data::Shield: core::panic::UnwindSafe,
        coyote_core::data::Shield: core::panic::RefUnwindSafe,
        coyote_core::data::Shield: core::clone::Clone,
        coyote_core::data::Shield: core::marker::Copy,
        coyote_core::data::Shield: core::fmt::Debug,
        coyote_core::data::Shield: core::cmp::PartialEq,
        coyote_core::data::Shield: core::cmp::Eq,
        coyote_core::data::Shield: serde::ser::Serialize,
        for<'de> coyote_core::data::Shield: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Strike) {
        match it {
            coyote_core::data::Strike {
                damage: p0,
                stun: p1,
                hitstop: p2,
                knockback: p3,
                lift: p4,
                targets: p5,
                rehit_frames: p6,
                ..
            } => {
                let _: &u16 = p0;
                let _: &u16 = p1;
                let _: &u16 = p2;
                let _: &coyote_core::Fx = p3;
                let _: &coyote_core::Fx = p4;
                let _: &u8 = p5;
                let _: &core::option::Option<coyote_core::Fx> = p6;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Strike: core::marker::Send,
        coyote_core::data::Strike: core::marker::Sync,
        coyote_core::data::Strike: core::marker::Unpin,
        coyote_core::data::Strike: core::panic::UnwindSafe,
        coyote_core::data::Strike: core::panic::RefUnwindSafe,
        coyote_core::data::Strike: core::clone::Clone,
        coyote_core::data::Strike: core::marker::Copy,
        coyote_core::data::Strike: core::fmt::Debug,
        coyote_core::data::Strike: core::cmp::PartialEq,
        coyote_core::data::Strike: core::cmp::Eq,
        coyote_core::data::Strike: serde::ser::Serialize,
        for<'de> coyote_core::data::Strike: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Zone) {
        match it {
            coyote_core::data::Zone { radius: p0, frames: p1, hit: p2, .. } => {
                let _: &coyote_core::Fx = p0;
                let _: &u16 = p1;
                let _: &coyote_core::data::Strike = p2;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Zone: core::marker::Send,
        coyote_core::data::Zone: core::marker::Sync,
        coyote_core::data::Zone: core::marker::Unpin,
        coyote_core::data::Zone: core::panic::UnwindSafe,
        coyote_core::data::Zone: core::panic::RefUnwindSafe,
        coyote_core::data::Zone: core::clone::Clone,
        coyote_core::data::Zone: core::marker::Copy,
        coyote_core::data::Zone: core::fmt::Debug,
        coyote_core::data::Zone: core::cmp::PartialEq,
        coyote_core::data::Zone: core::cmp::Eq,
        coyote_core::data::Zone: serde::ser::Serialize,
        for<'de> coyote_core::data::Zone: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Entrant) {
        match it {
            coyote_core::data::Entrant { kind: p0, fighter: p1, team: p2, start: p3, .. } => {
                let _: &alloc::string::String = p0;
                let _: &coyote_core::data::Fighter = p1;
                let _: &coyote_core::Team = p2;
                let _: &core::option::Option<coyote_core::data::Spawn> = p3;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Entrant: core::marker::Send,
        coyote_core::data::Entrant: core::marker::Sync,
        coyote_core::data::Entrant: core::marker::Unpin,
        coyote_core::data::Entrant: core::panic::UnwindSafe,
        coyote_core::data::Entrant: core::panic::RefUnwindSafe,
        coyote_core::data::Entrant: core::clone::Clone,
        coyote_core::data::Entrant: core::fmt::Debug,
        coyote_core::data::Entrant: core::cmp::PartialEq,
        coyote_core::data::Entrant: core::cmp::Eq,
        coyote_core::data::Entrant: serde::ser::Serialize,
        for<'de> coyote_core::data::Entrant: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Mode) {
        match it {
            coyote_core::data::Mode::Match {} => {}
            coyote_core::data::Mode::Endless {} => {}
            coyote_core::data::Mode::Sandbox {} => {}
            coyote_core::data::Mode::Training {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f(a0: coyote_core::data::Mode) -> bool {
        <coyote_core::data::Mode>::has_rounds(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Mode: core::marker::Send,
        coyote_core::data::Mode: core::marker::Sync,
        coyote_core::data::Mode: core::marker::Unpin,
        coyote_core::data::Mode: core::panic::UnwindSafe,
        coyote_core::data::Mode: core::panic::RefUnwindSafe,
        coyote_core::data::Mode: core::clone::Clone,
        coyote_core::data::Mode: core::marker::Copy,
        coyote_core::data::Mode: core::fmt::Debug,
        coyote_core::data::Mode: core::cmp::PartialEq,
        coyote_core::data::Mode: core::cmp::Eq,
        coyote_core::data::Mode: serde::ser::Serialize,
        for<'de> coyote_core::data::Mode: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Options) {
        match it {
            coyote_core::data::Options {
                mode: p0,
                rounds_to_win: p1,
                round_frames: p2,
                countdown_frames: p3,
                pause_frames: p4,
                aim_assist: p5,
                friendly_fire: p6,
                ..
            } => {
                let _: &coyote_core::data::Mode = p0;
                let _: &u8 = p1;
                let _: &u16 = p2;
                let _: &u16 = p3;
                let _: &u16 = p4;
                let _: &bool = p5;
                let _: &bool = p6;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Options: core::marker::Send,
        coyote_core::data::Options: core::marker::Sync,
        coyote_core::data::Options: core::marker::Unpin,
        coyote_core::data::Options: core::panic::UnwindSafe,
        coyote_core::data::Options: core::panic::RefUnwindSafe,
        coyote_core::data::Options: core::clone::Clone,
        coyote_core::data::Options: core::marker::Copy,
        coyote_core::data::Options: core::fmt::Debug,
        coyote_core::data::Options: core::cmp::PartialEq,
        coyote_core::data::Options: core::cmp::Eq,
        coyote_core::data::Options: serde::ser::Serialize,
        for<'de> coyote_core::data::Options: serde::de::Deserialize<'de>,
        coyote_core::data::Options: core::default::Default,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Rules) {
        match it {
            coyote_core::data::Rules {
                tuning: p0,
                arena_name: p1,
                arena: p2,
                roster: p3,
                options: p4,
                seed: p5,
                ..
            } => {
                let _: &coyote_core::data::Tuning = p0;
                let _: &alloc::string::String = p1;
                let _: &coyote_core::data::Arena = p2;
                let _: &alloc::vec::Vec<coyote_core::data::Entrant> = p3;
                let _: &coyote_core::data::Options = p4;
                let _: &u64 = p5;
            }
        }
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Rules) -> alloc::vec::Vec<coyote_core::data::Problem> {
        <coyote_core::data::Rules>::problems(a0)
    }
};
const _: () = {
    fn f(
        a0: coyote_core::data::Tuning,
        a1: impl core::convert::Into<alloc::string::String>,
        a2: coyote_core::data::Arena,
    ) -> coyote_core::data::Rules {
        <coyote_core::data::Rules>::new(a0, a1, a2)
    }
};
const _: () = {
    fn f<'s>(
        a0: &'s mut coyote_core::data::Rules,
        a1: impl core::convert::Into<alloc::string::String>,
        a2: coyote_core::data::Fighter,
    ) -> &'s mut coyote_core::data::Entrant {
        <coyote_core::data::Rules>::enter(a0, a1, a2)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Rules: core::marker::Send,
        coyote_core::data::Rules: core::marker::Sync,
        coyote_core::data::Rules: core::marker::Unpin,
        coyote_core::data::Rules: core::panic::UnwindSafe,
        coyote_core::data::Rules: core::panic::RefUnwindSafe,
        coyote_core::data::Rules: core::clone::Clone,
        coyote_core::data::Rules: core::fmt::Debug,
        coyote_core::data::Rules: core::cmp::PartialEq,
        coyote_core::data::Rules: core::cmp::Eq,
        coyote_core::data::Rules: serde::ser::Serialize,
        for<'de> coyote_core::data::Rules: serde::de::Deserialize<'de>,
        coyote_core::MatchSetup: core::convert::TryFrom<coyote_core::data::Rules>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Combat) {
        match it {
            coyote_core::data::Combat {
                buffer_frames: p0,
                aim_assist_degrees: p1,
                max_knockback: p2,
                damage_falloff: p3,
                min_damage: p4,
                stun_falloff: p5,
                ..
            } => {
                let _: &coyote_core::Fx = p0;
                let _: &coyote_core::Fx = p1;
                let _: &coyote_core::Fx = p2;
                let _: &coyote_core::Fx = p3;
                let _: &coyote_core::Fx = p4;
                let _: &coyote_core::Fx = p5;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Combat: core::marker::Send,
        coyote_core::data::Combat: core::marker::Sync,
        coyote_core::data::Combat: core::marker::Unpin,
        coyote_core::data::Combat: core::panic::UnwindSafe,
        coyote_core::data::Combat: core::panic::RefUnwindSafe,
        coyote_core::data::Combat: core::clone::Clone,
        coyote_core::data::Combat: core::marker::Copy,
        coyote_core::data::Combat: core::fmt::Debug,
        coyote_core::data::Combat: core::cmp::PartialEq,
        coyote_core::data::Combat: core::cmp::Eq,
        coyote_core::data::Combat: serde::ser::Serialize,
        for<'de> coyote_core::data::Combat: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Guard) {
        match it {
            coyote_core::data::Guard {
                meter: p0,
                regain: p1,
                stun: p2,
                push: p3,
                break_stun: p4,
                parry_frames: p5,
                parry_lock: p6,
                stagger: p7,
                ..
            } => {
                let _: &coyote_core::Fx = p0;
                let _: &coyote_core::Fx = p1;
                let _: &u16 = p2;
                let _: &coyote_core::Fx = p3;
                let _: &u16 = p4;
                let _: &u16 = p5;
                let _: &u16 = p6;
                let _: &u16 = p7;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Guard: core::marker::Send,
        coyote_core::data::Guard: core::marker::Sync,
        coyote_core::data::Guard: core::marker::Unpin,
        coyote_core::data::Guard: core::panic::UnwindSafe,
        coyote_core::data::Guard: core::panic::RefUnwindSafe,
        coyote_core::data::Guard: core::clone::Clone,
        coyote_core::data::Guard: core::marker::Copy,
        coyote_core::data::Guard: core::fmt::Debug,
        coyote_core::data::Guard: core::cmp::PartialEq,
        coyote_core::data::Guard: core::cmp::Eq,
        coyote_core::data::Guard: serde::ser::Serialize,
        for<'de> coyote_core::data::Guard: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Jump) {
        match it {
            coyote_core::data::Jump {
                coyote_frames: p0,
                buffer_frames: p1,
                released_press_counts: p2,
                release_keeps: p3,
                ..
            } => {
                let _: &coyote_core::Fx = p0;
                let _: &coyote_core::Fx = p1;
                let _: &bool = p2;
                let _: &core::option::Option<coyote_core::Fx> = p3;
            }
        }
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Jump) -> coyote_core::JumpWindows {
        <coyote_core::data::Jump>::windows(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Jump: core::marker::Send,
        coyote_core::data::Jump: core::marker::Sync,
        coyote_core::data::Jump: core::marker::Unpin,
        coyote_core::data::Jump: core::panic::UnwindSafe,
        coyote_core::data::Jump: core::panic::RefUnwindSafe,
        coyote_core::data::Jump: core::clone::Clone,
        coyote_core::data::Jump: core::marker::Copy,
        coyote_core::data::Jump: core::fmt::Debug,
        coyote_core::data::Jump: core::cmp::PartialEq,
        coyote_core::data::Jump: core::cmp::Eq,
        coyote_core::data::Jump: serde::ser::Serialize,
        for<'de> coyote_core::data::Jump: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Movement) {
        match it {
            coyote_core::data::Movement {
                gravity: p0,
                max_fall_speed: p1,
                ground_acceleration: p2,
                air_acceleration: p3,
                stun_friction: p4,
                stun_drag: p5,
                max_slope: p6,
                step_height: p7,
                ground_probe: p8,
                ceiling_nudge: p9,
                ..
            } => {
                let _: &coyote_core::Fx = p0;
                let _: &coyote_core::Fx = p1;
                let _: &coyote_core::Fx = p2;
                let _: &coyote_core::Fx = p3;
                let _: &coyote_core::Fx = p4;
                let _: &coyote_core::Fx = p5;
                let _: &coyote_core::Fx = p6;
                let _: &coyote_core::Fx = p7;
                let _: &coyote_core::Fx = p8;
                let _: &coyote_core::Fx = p9;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Movement: core::marker::Send,
        coyote_core::data::Movement: core::marker::Sync,
        coyote_core::data::Movement: core::marker::Unpin,
        coyote_core::data::Movement: core::panic::UnwindSafe,
        coyote_core::data::Movement: core::panic::RefUnwindSafe,
        coyote_core::data::Movement: core::clone::Clone,
        coyote_core::data::Movement: core::marker::Copy,
        coyote_core::data::Movement: core::fmt::Debug,
        coyote_core::data::Movement: core::cmp::PartialEq,
        coyote_core::data::Movement: core::cmp::Eq,
        coyote_core::data::Movement: serde::ser::Serialize,
        for<'de> coyote_core::data::Movement: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::data::Tuning) {
        match it {
            coyote_core::data::Tuning {
                format: p0,
                jump: p1,
                movement: p2,
                combat: p3,
                guard: p4,
                ..
            } => {
                let _: &u32 = p0;
                let _: &coyote_core::data::Jump = p1;
                let _: &coyote_core::data::Movement = p2;
                let _: &coyote_core::data::Combat = p3;
                let _: &coyote_core::data::Guard = p4;
            }
        }
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Tuning) -> alloc::vec::Vec<coyote_core::data::Problem> {
        <coyote_core::data::Tuning>::problems(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::data::Tuning: core::marker::Send,
        coyote_core::data::Tuning: core::marker::Sync,
        coyote_core::data::Tuning: core::marker::Unpin,
        coyote_core::data::Tuning: core::panic::UnwindSafe,
        coyote_core::data::Tuning: core::panic::RefUnwindSafe,
        coyote_core::data::Tuning: core::clone::Clone,
        coyote_core::data::Tuning: core::marker::Copy,
        coyote_core::data::Tuning: core::fmt::Debug,
        coyote_core::data::Tuning: core::cmp::PartialEq,
        coyote_core::data::Tuning: core::cmp::Eq,
        coyote_core::data::Tuning: serde::ser::Serialize,
        for<'de> coyote_core::data::Tuning: serde::de::Deserialize<'de>,
    {
    }
};
const _: u32 = coyote_core::data::FORMAT;
const _: () = {
    fn f(it: &coyote_core::geometry::Area) {
        match it {
            coyote_core::geometry::Area { origin: p0, forward: p1, radius: p2, degrees: p3 } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Vec3 = p1;
                let _: &coyote_core::Fx = p2;
                let _: &coyote_core::Fx = p3;
            }
        }
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::geometry::Area,
        a1: coyote_core::Vec3,
    ) -> core::result::Result<(), coyote_core::geometry::Outside> {
        <coyote_core::geometry::Area>::contains(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_core::geometry::Area, a1: coyote_core::Vec3) -> coyote_core::Fx {
        <coyote_core::geometry::Area>::degrees_outside(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::geometry::Area: core::marker::Send,
        coyote_core::geometry::Area: core::marker::Sync,
        coyote_core::geometry::Area: core::marker::Unpin,
        coyote_core::geometry::Area: core::panic::UnwindSafe,
        coyote_core::geometry::Area: core::panic::RefUnwindSafe,
        coyote_core::geometry::Area: core::clone::Clone,
        coyote_core::geometry::Area: core::marker::Copy,
        coyote_core::geometry::Area: core::fmt::Debug,
        coyote_core::geometry::Area: core::cmp::PartialEq,
        coyote_core::geometry::Area: core::cmp::Eq,
        coyote_core::geometry::Area: bytemuck::Pod,
        coyote_core::geometry::Area: bytemuck::Zeroable,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::geometry::Outside) {
        match it {
            coyote_core::geometry::Outside::Range { 0: p0 } => {
                let _: &coyote_core::Fx = p0;
            }
            coyote_core::geometry::Outside::Angle {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::geometry::Outside: core::marker::Send,
        coyote_core::geometry::Outside: core::marker::Sync,
        coyote_core::geometry::Outside: core::marker::Unpin,
        coyote_core::geometry::Outside: core::panic::UnwindSafe,
        coyote_core::geometry::Outside: core::panic::RefUnwindSafe,
        coyote_core::geometry::Outside: core::clone::Clone,
        coyote_core::geometry::Outside: core::marker::Copy,
        coyote_core::geometry::Outside: core::fmt::Debug,
        coyote_core::geometry::Outside: core::cmp::PartialEq,
        coyote_core::geometry::Outside: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::geometry::Capsule) {
        match it {
            coyote_core::geometry::Capsule { from: p0, to: p1, radius: p2 } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Vec3 = p1;
                let _: &coyote_core::Fx = p2;
            }
        }
    }
};
const _: () = {
    const fn f(
        a0: coyote_core::Vec3,
        a1: coyote_core::Vec3,
        a2: coyote_core::Fx,
    ) -> coyote_core::geometry::Capsule {
        <coyote_core::geometry::Capsule>::new(a0, a1, a2)
    }
};
const _: () = {
    const fn f(a0: coyote_core::Vec3, a1: coyote_core::Fx) -> coyote_core::geometry::Capsule {
        <coyote_core::geometry::Capsule>::sphere(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: coyote_core::Vec3,
        a1: coyote_core::Fx,
        a2: coyote_core::Fx,
    ) -> coyote_core::geometry::Capsule {
        <coyote_core::geometry::Capsule>::standing(a0, a1, a2)
    }
};
const _: () = {
    fn f(a0: &coyote_core::geometry::Capsule) -> coyote_core::Vec3 {
        <coyote_core::geometry::Capsule>::center(a0)
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::geometry::Capsule,
        a1: coyote_core::Vec3,
    ) -> coyote_core::geometry::Capsule {
        <coyote_core::geometry::Capsule>::moved(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::geometry::Capsule,
        a1: &coyote_core::geometry::Capsule,
    ) -> coyote_core::geometry::Gap {
        <coyote_core::geometry::Capsule>::gap_to(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::geometry::Capsule: core::marker::Send,
        coyote_core::geometry::Capsule: core::marker::Sync,
        coyote_core::geometry::Capsule: core::marker::Unpin,
        coyote_core::geometry::Capsule: core::panic::UnwindSafe,
        coyote_core::geometry::Capsule: core::panic::RefUnwindSafe,
        coyote_core::geometry::Capsule: core::clone::Clone,
        coyote_core::geometry::Capsule: core::marker::Copy,
        coyote_core::geometry::Capsule: core::fmt::Debug,
        coyote_core::geometry::Capsule: core::default::Default,
        coyote_core::geometry::Capsule: core::cmp::PartialEq,
        coyote_core::geometry::Capsule: core::cmp::Eq,
        coyote_core::geometry::Capsule: bytemuck::Pod,
        coyote_core::geometry::Capsule: bytemuck::Zeroable,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::geometry::Cuboid) {
        match it {
            coyote_core::geometry::Cuboid { center: p0, axes: p1, size: p2 } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &[coyote_core::Vec3; 3] = p1;
                let _: &coyote_core::Vec3 = p2;
            }
        }
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::geometry::Cuboid,
        a1: &coyote_core::geometry::Capsule,
    ) -> coyote_core::geometry::Gap {
        <coyote_core::geometry::Cuboid>::gap_to(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::geometry::Cuboid: core::marker::Send,
        coyote_core::geometry::Cuboid: core::marker::Sync,
        coyote_core::geometry::Cuboid: core::marker::Unpin,
        coyote_core::geometry::Cuboid: core::panic::UnwindSafe,
        coyote_core::geometry::Cuboid: core::panic::RefUnwindSafe,
        coyote_core::geometry::Cuboid: core::clone::Clone,
        coyote_core::geometry::Cuboid: core::marker::Copy,
        coyote_core::geometry::Cuboid: core::fmt::Debug,
        coyote_core::geometry::Cuboid: core::cmp::PartialEq,
        coyote_core::geometry::Cuboid: core::cmp::Eq,
        coyote_core::geometry::Cuboid: bytemuck::Pod,
        coyote_core::geometry::Cuboid: bytemuck::Zeroable,
    {
    }
};
const _: i32 = coyote_core::geometry::SWEEP_STEPS;
const _: () = {
    fn f(a0: impl core::ops::Fn(coyote_core::Fx) -> coyote_core::geometry::Gap) -> coyote_core::Fx {
        coyote_core::geometry::closest_pass(a0)
    }
};
const _: () = {
    fn f(
        a0: coyote_core::Fx,
        a1: impl core::ops::Fn(coyote_core::Fx) -> coyote_core::geometry::Gap,
    ) -> core::option::Option<(coyote_core::Fx, coyote_core::geometry::Gap)> {
        coyote_core::geometry::first_touch(a0, a1)
    }
};
const _: () = {
    fn f(it: &coyote_core::geometry::Gap) {
        match it {
            coyote_core::geometry::Gap { distance: p0, point: p1, .. } => {
                let _: &coyote_core::Fx = p0;
                let _: &coyote_core::Vec3 = p1;
            }
        }
    }
};
const _: () = {
    const fn f(a0: coyote_core::Fx, a1: coyote_core::Vec3) -> coyote_core::geometry::Gap {
        <coyote_core::geometry::Gap>::new(a0, a1)
    }
};
const _: () = {
    fn f(a0: coyote_core::geometry::Gap) -> bool {
        <coyote_core::geometry::Gap>::touches(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::geometry::Gap: core::marker::Send,
        coyote_core::geometry::Gap: core::marker::Sync,
        coyote_core::geometry::Gap: core::marker::Unpin,
        coyote_core::geometry::Gap: core::panic::UnwindSafe,
        coyote_core::geometry::Gap: core::panic::RefUnwindSafe,
        coyote_core::geometry::Gap: core::clone::Clone,
        coyote_core::geometry::Gap: core::marker::Copy,
        coyote_core::geometry::Gap: core::fmt::Debug,
        coyote_core::geometry::Gap: core::cmp::PartialEq,
        coyote_core::geometry::Gap: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::view::View) {
        match it {
            coyote_core::view::View {
                frame: p0,
                round: p1,
                phase: p2,
                clock: p3,
                fighters: p4,
                shots: p5,
                ..
            } => {
                let _: &u32 = p0;
                let _: &u16 = p1;
                let _: &coyote_core::Phase = p2;
                let _: &u16 = p3;
                let _: &alloc::vec::Vec<coyote_core::view::FighterView> = p4;
                let _: &alloc::vec::Vec<coyote_core::view::ShotView> = p5;
            }
        }
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::State,
        a1: &coyote_core::MatchSetup,
        a2: &dyn coyote_core::Stage,
    ) -> coyote_core::view::View {
        <coyote_core::view::View>::new(a0, a1, a2)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::view::View: core::marker::Send,
        coyote_core::view::View: core::marker::Sync,
        coyote_core::view::View: core::marker::Unpin,
        coyote_core::view::View: core::panic::UnwindSafe,
        coyote_core::view::View: core::panic::RefUnwindSafe,
        coyote_core::view::View: core::clone::Clone,
        coyote_core::view::View: core::fmt::Debug,
        coyote_core::view::View: core::cmp::PartialEq,
        coyote_core::view::View: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::view::FighterView) {
        match it {
            coyote_core::view::FighterView {
                position: p0,
                velocity: p1,
                facing: p2,
                grounded: p3,
                ground_below: p4,
                action: p5,
                action_frame: p6,
                in_hitstop: p7,
                invulnerable: p8,
                health: p9,
                guard: p10,
                combo: p11,
                wins: p12,
                aim_target: p13,
                shield: p14,
                hitboxes: p15,
                ..
            } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Vec3 = p1;
                let _: &coyote_core::Vec3 = p2;
                let _: &bool = p3;
                let _: &core::option::Option<coyote_core::Vec3> = p4;
                let _: &coyote_core::Action = p5;
                let _: &u16 = p6;
                let _: &bool = p7;
                let _: &bool = p8;
                let _: &u16 = p9;
                let _: &coyote_core::Fx = p10;
                let _: &u16 = p11;
                let _: &u16 = p12;
                let _: &core::option::Option<coyote_core::Seat> = p13;
                let _: &core::option::Option<coyote_core::geometry::Capsule> = p14;
                let _: &alloc::vec::Vec<coyote_core::view::HitboxView> = p15;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::view::FighterView: core::marker::Send,
        coyote_core::view::FighterView: core::marker::Sync,
        coyote_core::view::FighterView: core::marker::Unpin,
        coyote_core::view::FighterView: core::panic::UnwindSafe,
        coyote_core::view::FighterView: core::panic::RefUnwindSafe,
        coyote_core::view::FighterView: core::clone::Clone,
        coyote_core::view::FighterView: core::fmt::Debug,
        coyote_core::view::FighterView: core::cmp::PartialEq,
        coyote_core::view::FighterView: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::view::HitboxView) {
        match it {
            coyote_core::view::HitboxView { volume: p0, timing: p1, .. } => {
                let _: &coyote_core::data::Volume = p0;
                let _: &coyote_core::view::Timing = p1;
            }
        }
    }
};
const _: () = {
    fn f(
        a0: coyote_core::view::Timing,
        a1: coyote_core::data::Volume,
    ) -> coyote_core::view::HitboxView {
        <coyote_core::view::HitboxView>::new(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::view::HitboxView: core::marker::Send,
        coyote_core::view::HitboxView: core::marker::Sync,
        coyote_core::view::HitboxView: core::marker::Unpin,
        coyote_core::view::HitboxView: core::panic::UnwindSafe,
        coyote_core::view::HitboxView: core::panic::RefUnwindSafe,
        coyote_core::view::HitboxView: core::clone::Clone,
        coyote_core::view::HitboxView: core::marker::Copy,
        coyote_core::view::HitboxView: core::fmt::Debug,
        coyote_core::view::HitboxView: core::cmp::PartialEq,
        coyote_core::view::HitboxView: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::view::Timing) {
        match it {
            coyote_core::view::Timing::Coming {} => {}
            coyote_core::view::Timing::Live {} => {}
            coyote_core::view::Timing::Spent {} => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::view::Timing: core::marker::Send,
        coyote_core::view::Timing: core::marker::Sync,
        coyote_core::view::Timing: core::marker::Unpin,
        coyote_core::view::Timing: core::panic::UnwindSafe,
        coyote_core::view::Timing: core::panic::RefUnwindSafe,
        coyote_core::view::Timing: core::clone::Clone,
        coyote_core::view::Timing: core::marker::Copy,
        coyote_core::view::Timing: core::fmt::Debug,
        coyote_core::view::Timing: core::cmp::PartialEq,
        coyote_core::view::Timing: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::view::ShotView) {
        match it {
            coyote_core::view::ShotView {
                owner: p0,
                with: p1,
                position: p2,
                velocity: p3,
                radius: p4,
                is_zone: p5,
                ..
            } => {
                let _: &coyote_core::Seat = p0;
                let _: &coyote_core::data::MoveId = p1;
                let _: &coyote_core::Vec3 = p2;
                let _: &coyote_core::Vec3 = p3;
                let _: &coyote_core::Fx = p4;
                let _: &bool = p5;
            }
        }
    }
};
const _: () = {
    fn f(a0: coyote_core::Seat, a1: coyote_core::data::MoveId) -> coyote_core::view::ShotView {
        <coyote_core::view::ShotView>::new(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::view::ShotView: core::marker::Send,
        coyote_core::view::ShotView: core::marker::Sync,
        coyote_core::view::ShotView: core::marker::Unpin,
        coyote_core::view::ShotView: core::panic::UnwindSafe,
        coyote_core::view::ShotView: core::panic::RefUnwindSafe,
        coyote_core::view::ShotView: core::clone::Clone,
        coyote_core::view::ShotView: core::marker::Copy,
        coyote_core::view::ShotView: core::fmt::Debug,
        coyote_core::view::ShotView: core::cmp::PartialEq,
        coyote_core::view::ShotView: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::MatchSetup) {
        match it {
            coyote_core::MatchSetup { .. } => {}
        }
    }
};
const _: () = {
    fn f(
        a0: coyote_core::data::Rules,
    ) -> core::result::Result<coyote_core::MatchSetup, coyote_core::data::Problem> {
        <coyote_core::MatchSetup>::new(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::MatchSetup) -> &coyote_core::data::Rules {
        <coyote_core::MatchSetup>::rules(a0)
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::MatchSetup,
    ) -> impl core::iter::Iterator<Item = coyote_core::Seat> + core::clone::Clone + use<> {
        <coyote_core::MatchSetup>::seats(a0)
    }
};
const _: () = {
    fn f<'s>(
        a0: &'s coyote_core::MatchSetup,
        a1: coyote_core::Seat,
    ) -> &'s coyote_core::data::Fighter {
        <coyote_core::MatchSetup>::fighter(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_core::MatchSetup, a1: coyote_core::Seat) -> coyote_core::Team {
        <coyote_core::MatchSetup>::team(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::MatchSetup: core::marker::Send,
        coyote_core::MatchSetup: core::marker::Sync,
        coyote_core::MatchSetup: core::marker::Unpin,
        coyote_core::MatchSetup: core::panic::UnwindSafe,
        coyote_core::MatchSetup: core::panic::RefUnwindSafe,
        coyote_core::MatchSetup: core::clone::Clone,
        coyote_core::MatchSetup: core::fmt::Debug,
        coyote_core::MatchSetup: core::cmp::PartialEq,
        coyote_core::MatchSetup: core::cmp::Eq,
        coyote_core::MatchSetup: serde::ser::Serialize,
        for<'de> coyote_core::MatchSetup: serde::de::Deserialize<'de>,
        coyote_core::MatchSetup: core::convert::TryFrom<coyote_core::data::Rules>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Event) {
        match it {
            coyote_core::Event::Jump { actor: p0, how: p1, .. } => {
                let _: &coyote_core::Seat = p0;
                let _: &coyote_core::JumpKind = p1;
            }
            coyote_core::Event::Land { actor: p0, .. } => {
                let _: &coyote_core::Seat = p0;
            }
            coyote_core::Event::Attack { actor: p0, with: p1, .. } => {
                let _: &coyote_core::Seat = p0;
                let _: &coyote_core::data::MoveId = p1;
            }
            coyote_core::Event::Dodge { actor: p0, .. } => {
                let _: &coyote_core::Seat = p0;
            }
            coyote_core::Event::Hit { 0: p0 } => {
                let _: &coyote_core::Hit = p0;
            }
            coyote_core::Event::GuardBreak { actor: p0, .. } => {
                let _: &coyote_core::Seat = p0;
            }
            coyote_core::Event::Out { actor: p0, cause: p1, .. } => {
                let _: &coyote_core::Seat = p0;
                let _: &coyote_core::OutCause = p1;
            }
            coyote_core::Event::RoundStart { round: p0, .. } => {
                let _: &u16 = p0;
            }
            coyote_core::Event::RoundEnd { winner: p0, .. } => {
                let _: &core::option::Option<coyote_core::Team> = p0;
            }
            coyote_core::Event::MatchEnd { winner: p0, .. } => {
                let _: &coyote_core::Team = p0;
            }
            coyote_core::Event::Miss { actor: p0, target: p1, with: p2, reason: p3, .. } => {
                let _: &coyote_core::Seat = p0;
                let _: &core::option::Option<coyote_core::Seat> = p1;
                let _: &core::option::Option<coyote_core::data::MoveId> = p2;
                let _: &coyote_core::Reason = p3;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Event: core::marker::Send,
        coyote_core::Event: core::marker::Sync,
        coyote_core::Event: core::marker::Unpin,
        coyote_core::Event: core::panic::UnwindSafe,
        coyote_core::Event: core::panic::RefUnwindSafe,
        coyote_core::Event: core::clone::Clone,
        coyote_core::Event: core::marker::Copy,
        coyote_core::Event: core::fmt::Debug,
        coyote_core::Event: core::cmp::PartialEq,
        coyote_core::Event: core::cmp::Eq,
        coyote_core::Event: serde::ser::Serialize,
        for<'de> coyote_core::Event: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Events) {
        match it {
            coyote_core::Events { .. } => {}
        }
    }
};
const _: () = {
    fn f() -> coyote_core::Events {
        <coyote_core::Events>::explaining()
    }
};
const _: () = {
    fn f() -> coyote_core::Events {
        <coyote_core::Events>::probing()
    }
};
const _: () = {
    fn f(a0: &coyote_core::Events) -> &[coyote_core::Probe] {
        <coyote_core::Events>::probes(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::Events) -> &[coyote_core::Event] {
        <coyote_core::Events>::as_slice(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Events: core::marker::Send,
        coyote_core::Events: core::marker::Sync,
        coyote_core::Events: core::marker::Unpin,
        coyote_core::Events: core::panic::UnwindSafe,
        coyote_core::Events: core::panic::RefUnwindSafe,
        coyote_core::Events: core::clone::Clone,
        coyote_core::Events: core::fmt::Debug,
        coyote_core::Events: core::default::Default,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Hit) {
        match it {
            coyote_core::Hit {
                actor: p0,
                target: p1,
                outcome: p2,
                damage: p3,
                with: p4,
                repeat: p5,
                at: p6,
                ..
            } => {
                let _: &coyote_core::Seat = p0;
                let _: &coyote_core::Seat = p1;
                let _: &coyote_core::Outcome = p2;
                let _: &u16 = p3;
                let _: &coyote_core::data::MoveId = p4;
                let _: &u16 = p5;
                let _: &coyote_core::Vec3 = p6;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Hit: core::marker::Send,
        coyote_core::Hit: core::marker::Sync,
        coyote_core::Hit: core::marker::Unpin,
        coyote_core::Hit: core::panic::UnwindSafe,
        coyote_core::Hit: core::panic::RefUnwindSafe,
        coyote_core::Hit: core::clone::Clone,
        coyote_core::Hit: core::marker::Copy,
        coyote_core::Hit: core::fmt::Debug,
        coyote_core::Hit: core::cmp::PartialEq,
        coyote_core::Hit: core::cmp::Eq,
        coyote_core::Hit: serde::ser::Serialize,
        for<'de> coyote_core::Hit: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::OutCause) {
        match it {
            coyote_core::OutCause::Knockout {} => {}
            coyote_core::OutCause::Bounds {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::OutCause: core::marker::Send,
        coyote_core::OutCause: core::marker::Sync,
        coyote_core::OutCause: core::marker::Unpin,
        coyote_core::OutCause: core::panic::UnwindSafe,
        coyote_core::OutCause: core::panic::RefUnwindSafe,
        coyote_core::OutCause: core::clone::Clone,
        coyote_core::OutCause: core::marker::Copy,
        coyote_core::OutCause: core::fmt::Debug,
        coyote_core::OutCause: core::cmp::PartialEq,
        coyote_core::OutCause: core::cmp::Eq,
        coyote_core::OutCause: serde::ser::Serialize,
        for<'de> coyote_core::OutCause: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Outcome) {
        match it {
            coyote_core::Outcome::Invulnerable {} => {}
            coyote_core::Outcome::Parried {} => {}
            coyote_core::Outcome::Guarded {} => {}
            coyote_core::Outcome::Hit {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Outcome: core::marker::Send,
        coyote_core::Outcome: core::marker::Sync,
        coyote_core::Outcome: core::marker::Unpin,
        coyote_core::Outcome: core::panic::UnwindSafe,
        coyote_core::Outcome: core::panic::RefUnwindSafe,
        coyote_core::Outcome: core::clone::Clone,
        coyote_core::Outcome: core::marker::Copy,
        coyote_core::Outcome: core::fmt::Debug,
        coyote_core::Outcome: core::cmp::PartialEq,
        coyote_core::Outcome: core::cmp::Eq,
        coyote_core::Outcome: serde::ser::Serialize,
        for<'de> coyote_core::Outcome: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Gate) {
        match it {
            coyote_core::Gate { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &coyote_core::Gate) -> coyote_core::GateKey {
        <coyote_core::Gate>::key(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::Gate) -> coyote_core::Timer {
        <coyote_core::Gate>::closed(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::Gate) -> u16 {
        <coyote_core::Gate>::hits(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Gate: core::marker::Send,
        coyote_core::Gate: core::marker::Sync,
        coyote_core::Gate: core::marker::Unpin,
        coyote_core::Gate: core::panic::UnwindSafe,
        coyote_core::Gate: core::panic::RefUnwindSafe,
        coyote_core::Gate: core::clone::Clone,
        coyote_core::Gate: core::marker::Copy,
        coyote_core::Gate: core::fmt::Debug,
        coyote_core::Gate: core::default::Default,
        coyote_core::Gate: core::cmp::PartialEq,
        coyote_core::Gate: core::cmp::Eq,
        coyote_core::Gate: bytemuck::Pod,
        coyote_core::Gate: bytemuck::Zeroable,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::GateKey) {
        match it {
            coyote_core::GateKey { attack: p0, group: p1, target: p2 } => {
                let _: &u16 = p0;
                let _: &u8 = p1;
                let _: &u8 = p2;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::GateKey: core::marker::Send,
        coyote_core::GateKey: core::marker::Sync,
        coyote_core::GateKey: core::marker::Unpin,
        coyote_core::GateKey: core::panic::UnwindSafe,
        coyote_core::GateKey: core::panic::RefUnwindSafe,
        coyote_core::GateKey: core::clone::Clone,
        coyote_core::GateKey: core::marker::Copy,
        coyote_core::GateKey: core::fmt::Debug,
        coyote_core::GateKey: core::default::Default,
        coyote_core::GateKey: core::cmp::PartialEq,
        coyote_core::GateKey: core::cmp::Eq,
        coyote_core::GateKey: bytemuck::Pod,
        coyote_core::GateKey: bytemuck::Zeroable,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::GateStatus) {
        match it {
            coyote_core::GateStatus::Open {} => {}
            coyote_core::GateStatus::Closed { 0: p0 } => {
                let _: &coyote_core::Timer = p0;
            }
            coyote_core::GateStatus::Full {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::GateStatus: core::marker::Send,
        coyote_core::GateStatus: core::marker::Sync,
        coyote_core::GateStatus: core::marker::Unpin,
        coyote_core::GateStatus: core::panic::UnwindSafe,
        coyote_core::GateStatus: core::panic::RefUnwindSafe,
        coyote_core::GateStatus: core::clone::Clone,
        coyote_core::GateStatus: core::marker::Copy,
        coyote_core::GateStatus: core::fmt::Debug,
        coyote_core::GateStatus: core::cmp::PartialEq,
        coyote_core::GateStatus: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f<const N: usize>(it: &coyote_core::HitGates<N>) {
        match it {
            coyote_core::HitGates { .. } => {}
        }
    }
};
const _: () = {
    fn f<const N: usize>(
        a0: &coyote_core::HitGates<N>,
    ) -> impl core::iter::Iterator<Item = &coyote_core::Gate> {
        <coyote_core::HitGates<N>>::iter(a0)
    }
};
const _: () = {
    fn f<const N: usize>(
        a0: &coyote_core::HitGates<N>,
        a1: coyote_core::GateKey,
    ) -> coyote_core::GateStatus {
        <coyote_core::HitGates<N>>::status(a0, a1)
    }
};
const _: () = {
    fn f<const N: usize>(
        a0: &mut coyote_core::HitGates<N>,
        a1: coyote_core::GateKey,
        a2: coyote_core::Timer,
    ) -> core::option::Option<u16> {
        <coyote_core::HitGates<N>>::try_hit(a0, a1, a2)
    }
};
const _: () = {
    fn f<const N: usize>(a0: &mut coyote_core::HitGates<N>, a1: coyote_core::GateKey) -> bool {
        <coyote_core::HitGates<N>>::note_dodge(a0, a1)
    }
};
const _: () = {
    fn f<const N: usize>(
        a0: &coyote_core::HitGates<N>,
        a1: u16,
        a2: u8,
    ) -> impl core::iter::Iterator<Item = u8> {
        <coyote_core::HitGates<N>>::targets(a0, a1, a2)
    }
};
const _: () = {
    fn f<const N: usize>(a0: &mut coyote_core::HitGates<N>, a1: u16) {
        <coyote_core::HitGates<N>>::tick(a0, a1)
    }
};
const _: () = {
    fn f<const N: usize>(a0: &mut coyote_core::HitGates<N>, a1: u16) {
        <coyote_core::HitGates<N>>::end_attack(a0, a1)
    }
};
const _: () = {
    fn f(it: &coyote_core::Button) {
        match it {
            coyote_core::Button::Jump {} => {}
            coyote_core::Button::Light {} => {}
            coyote_core::Button::Heavy {} => {}
            coyote_core::Button::Special {} => {}
            coyote_core::Button::Guard {} => {}
            coyote_core::Button::Dodge {} => {}
            _ => {}
        }
    }
};
const _: &[coyote_core::Button] = <coyote_core::Button>::ALL;
const _: () = {
    fn f()
    where
        coyote_core::Button: core::marker::Send,
        coyote_core::Button: core::marker::Sync,
        coyote_core::Button: core::marker::Unpin,
        coyote_core::Button: core::panic::UnwindSafe,
        coyote_core::Button: core::panic::RefUnwindSafe,
        coyote_core::Button: core::clone::Clone,
        coyote_core::Button: core::marker::Copy,
        coyote_core::Button: core::fmt::Debug,
        coyote_core::Button: core::cmp::PartialEq,
        coyote_core::Button: core::cmp::Eq,
        coyote_core::Button: core::hash::Hash,
        coyote_core::Button: serde::ser::Serialize,
        for<'de> coyote_core::Button: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Input) {
        match it {
            coyote_core::Input { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: coyote_core::Input, a1: coyote_core::Vec3) -> coyote_core::Input {
        <coyote_core::Input>::with_stick(a0, a1)
    }
};
const _: () = {
    const fn f(a0: coyote_core::Input, a1: coyote_core::Button) -> coyote_core::Input {
        <coyote_core::Input>::with(a0, a1)
    }
};
const _: () = {
    const fn f(a0: coyote_core::Input, a1: coyote_core::Button) -> bool {
        <coyote_core::Input>::holds(a0, a1)
    }
};
const _: () = {
    fn f(a0: coyote_core::Input) -> coyote_core::Vec3 {
        <coyote_core::Input>::stick(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Input: core::marker::Send,
        coyote_core::Input: core::marker::Sync,
        coyote_core::Input: core::marker::Unpin,
        coyote_core::Input: core::panic::UnwindSafe,
        coyote_core::Input: core::panic::RefUnwindSafe,
        coyote_core::Input: core::clone::Clone,
        coyote_core::Input: core::marker::Copy,
        coyote_core::Input: core::fmt::Debug,
        coyote_core::Input: core::default::Default,
        coyote_core::Input: core::cmp::PartialEq,
        coyote_core::Input: core::cmp::Eq,
        coyote_core::Input: bytemuck::Pod,
        coyote_core::Input: bytemuck::Zeroable,
        coyote_core::Input: serde::ser::Serialize,
        for<'de> coyote_core::Input: serde::de::Deserialize<'de>,
    {
    }
};
use coyote_core::Inputs as _;
const _: () = {
    fn f(it: &coyote_core::JumpAssist) {
        match it {
            coyote_core::JumpAssist { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &mut coyote_core::JumpAssist, a1: bool, a2: bool) {
        <coyote_core::JumpAssist>::begin_frame(a0, a1, a2)
    }
};
const _: () = {
    fn f(a0: &mut coyote_core::JumpAssist) {
        <coyote_core::JumpAssist>::press(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_core::JumpAssist) {
        <coyote_core::JumpAssist>::forget_ground(a0)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_core::JumpAssist,
        a1: coyote_core::JumpWindows,
        a2: bool,
    ) -> core::result::Result<coyote_core::JumpKind, coyote_core::JumpRefusal> {
        <coyote_core::JumpAssist>::try_jump(a0, a1, a2)
    }
};
const _: () = {
    fn f(a0: &coyote_core::JumpAssist) -> coyote_core::Stopwatch {
        <coyote_core::JumpAssist>::since_ground(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::JumpAssist) -> coyote_core::Stopwatch {
        <coyote_core::JumpAssist>::since_press(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::JumpAssist: core::marker::Send,
        coyote_core::JumpAssist: core::marker::Sync,
        coyote_core::JumpAssist: core::marker::Unpin,
        coyote_core::JumpAssist: core::panic::UnwindSafe,
        coyote_core::JumpAssist: core::panic::RefUnwindSafe,
        coyote_core::JumpAssist: core::clone::Clone,
        coyote_core::JumpAssist: core::marker::Copy,
        coyote_core::JumpAssist: core::fmt::Debug,
        coyote_core::JumpAssist: core::default::Default,
        coyote_core::JumpAssist: core::cmp::PartialEq,
        coyote_core::JumpAssist: core::cmp::Eq,
        coyote_core::JumpAssist: bytemuck::Pod,
        coyote_core::JumpAssist: bytemuck::Zeroable,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::JumpKind) {
        match it {
            coyote_core::JumpKind::Ground {} => {}
            coyote_core::JumpKind::Coyote {} => {}
            coyote_core::JumpKind::Buffered {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::JumpKind: core::marker::Send,
        coyote_core::JumpKind: core::marker::Sync,
        coyote_core::JumpKind: core::marker::Unpin,
        coyote_core::JumpKind: core::panic::UnwindSafe,
        coyote_core::JumpKind: core::panic::RefUnwindSafe,
        coyote_core::JumpKind: core::clone::Clone,
        coyote_core::JumpKind: core::marker::Copy,
        coyote_core::JumpKind: core::fmt::Debug,
        coyote_core::JumpKind: core::cmp::PartialEq,
        coyote_core::JumpKind: core::cmp::Eq,
        coyote_core::JumpKind: serde::ser::Serialize,
        for<'de> coyote_core::JumpKind: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::JumpRefusal) {
        match it {
            coyote_core::JumpRefusal::NotNow {} => {}
            coyote_core::JumpRefusal::TooLate { 0: p0 } => {
                let _: &u16 = p0;
            }
            coyote_core::JumpRefusal::TooEarly { 0: p0 } => {
                let _: &u16 = p0;
            }
            coyote_core::JumpRefusal::Released {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::JumpRefusal: core::marker::Send,
        coyote_core::JumpRefusal: core::marker::Sync,
        coyote_core::JumpRefusal: core::marker::Unpin,
        coyote_core::JumpRefusal: core::panic::UnwindSafe,
        coyote_core::JumpRefusal: core::panic::RefUnwindSafe,
        coyote_core::JumpRefusal: core::clone::Clone,
        coyote_core::JumpRefusal: core::marker::Copy,
        coyote_core::JumpRefusal: core::fmt::Debug,
        coyote_core::JumpRefusal: core::cmp::PartialEq,
        coyote_core::JumpRefusal: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::JumpWindows) {
        match it {
            coyote_core::JumpWindows { .. } => {}
        }
    }
};
const _: () = {
    const fn f(a0: coyote_core::Fx, a1: coyote_core::Fx) -> coyote_core::JumpWindows {
        <coyote_core::JumpWindows>::new(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::JumpWindows: core::marker::Send,
        coyote_core::JumpWindows: core::marker::Sync,
        coyote_core::JumpWindows: core::marker::Unpin,
        coyote_core::JumpWindows: core::panic::UnwindSafe,
        coyote_core::JumpWindows: core::panic::RefUnwindSafe,
        coyote_core::JumpWindows: core::clone::Clone,
        coyote_core::JumpWindows: core::marker::Copy,
        coyote_core::JumpWindows: core::fmt::Debug,
        coyote_core::JumpWindows: core::cmp::PartialEq,
        coyote_core::JumpWindows: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Fx) {
        match it {
            coyote_core::Fx { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: coyote_core::Fx) -> coyote_core::Fx {
        <coyote_core::Fx>::sin(a0)
    }
};
const _: () = {
    fn f(a0: coyote_core::Fx) -> coyote_core::Fx {
        <coyote_core::Fx>::cos(a0)
    }
};
const _: coyote_core::Fx = <coyote_core::Fx>::ZERO;
const _: coyote_core::Fx = <coyote_core::Fx>::HALF;
const _: coyote_core::Fx = <coyote_core::Fx>::ONE;
const _: coyote_core::Fx = <coyote_core::Fx>::MAX;
const _: () = {
    const fn f(a0: i32) -> coyote_core::Fx {
        <coyote_core::Fx>::int(a0)
    }
};
const _: () = {
    const fn f(a0: i32, a1: i32) -> coyote_core::Fx {
        <coyote_core::Fx>::ratio(a0, a1)
    }
};
const _: () = {
    const fn f(a0: i32) -> coyote_core::Fx {
        <coyote_core::Fx>::from_bits(a0)
    }
};
const _: () = {
    const fn f(a0: coyote_core::Fx) -> i32 {
        <coyote_core::Fx>::to_bits(a0)
    }
};
const _: () = {
    fn f(a0: impl fixed::traits::ToFixed) -> coyote_core::Fx {
        <coyote_core::Fx>::from_num(a0)
    }
};
const _: () = {
    fn f<T: fixed::traits::FromFixed>(a0: coyote_core::Fx) -> T {
        <coyote_core::Fx>::to_num(a0)
    }
};
const _: () = {
    fn f(a0: coyote_core::Fx) -> coyote_core::Fx {
        <coyote_core::Fx>::abs(a0)
    }
};
const _: () = {
    fn f(a0: coyote_core::Fx) -> i32 {
        <coyote_core::Fx>::round(a0)
    }
};
const _: () = {
    fn f(a0: coyote_core::Fx, a1: coyote_core::Fx, a2: coyote_core::Fx) -> coyote_core::Fx {
        <coyote_core::Fx>::lerp(a0, a1, a2)
    }
};
const _: () = {
    fn f(a0: coyote_core::Fx) -> coyote_core::Fx {
        <coyote_core::Fx>::per_frame(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Fx: core::marker::Send,
        coyote_core::Fx: core::marker::Sync,
        coyote_core::Fx: core::marker::Unpin,
        coyote_core::Fx: core::panic::UnwindSafe,
        coyote_core::Fx: core::panic::RefUnwindSafe,
        coyote_core::Fx: core::clone::Clone,
        coyote_core::Fx: core::marker::Copy,
        coyote_core::Fx: core::default::Default,
        coyote_core::Fx: core::cmp::PartialEq,
        coyote_core::Fx: core::cmp::Eq,
        coyote_core::Fx: core::cmp::PartialOrd,
        coyote_core::Fx: core::cmp::Ord,
        coyote_core::Fx: core::hash::Hash,
        coyote_core::Fx: bytemuck::Pod,
        coyote_core::Fx: bytemuck::Zeroable,
        coyote_core::Fx: core::convert::From<u16>,
        coyote_core::Fx: core::ops::Add,
        coyote_core::Fx: core::ops::Sub,
        coyote_core::Fx: core::ops::Mul,
        coyote_core::Fx: core::ops::Div,
        coyote_core::Fx: core::ops::Neg,
        coyote_core::Fx: core::ops::AddAssign,
        coyote_core::Fx: core::ops::SubAssign,
        coyote_core::Fx: core::fmt::Display,
        coyote_core::Fx: core::fmt::Debug,
        coyote_core::Fx: serde::ser::Serialize,
        for<'de> coyote_core::Fx: serde::de::Deserialize<'de>,
        coyote_core::Vec3: core::ops::Mul<coyote_core::Fx>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Vec3) {
        match it {
            coyote_core::Vec3 { x: p0, y: p1, z: p2 } => {
                let _: &coyote_core::Fx = p0;
                let _: &coyote_core::Fx = p1;
                let _: &coyote_core::Fx = p2;
            }
        }
    }
};
const _: coyote_core::Vec3 = <coyote_core::Vec3>::ZERO;
const _: coyote_core::Vec3 = <coyote_core::Vec3>::X;
const _: coyote_core::Vec3 = <coyote_core::Vec3>::Y;
const _: coyote_core::Vec3 = <coyote_core::Vec3>::Z;
const _: () = {
    const fn f(a0: coyote_core::Fx, a1: coyote_core::Fx, a2: coyote_core::Fx) -> coyote_core::Vec3 {
        <coyote_core::Vec3>::new(a0, a1, a2)
    }
};
const _: () = {
    const fn f(a0: coyote_core::Fx) -> coyote_core::Vec3 {
        <coyote_core::Vec3>::up(a0)
    }
};
const _: () = {
    const fn f(a0: coyote_core::Fx, a1: coyote_core::Fx) -> coyote_core::Vec3 {
        <coyote_core::Vec3>::level(a0, a1)
    }
};
const _: () = {
    const fn f(a0: coyote_core::Vec3) -> coyote_core::Vec3 {
        <coyote_core::Vec3>::flat(a0)
    }
};
const _: () = {
    fn f(a0: coyote_core::Vec3, a1: coyote_core::Vec3) -> coyote_core::Fx {
        <coyote_core::Vec3>::dot(a0, a1)
    }
};
const _: () = {
    fn f(a0: coyote_core::Vec3) -> coyote_core::Fx {
        <coyote_core::Vec3>::length(a0)
    }
};
const _: () = {
    fn f(a0: coyote_core::Vec3) -> core::option::Option<coyote_core::Vec3> {
        <coyote_core::Vec3>::direction(a0)
    }
};
const _: () = {
    fn f(a0: coyote_core::Vec3, a1: coyote_core::Fx) -> coyote_core::Vec3 {
        <coyote_core::Vec3>::at_most(a0, a1)
    }
};
const _: () = {
    fn f(a0: coyote_core::Vec3, a1: coyote_core::Vec3, a2: coyote_core::Fx) -> coyote_core::Vec3 {
        <coyote_core::Vec3>::lerp(a0, a1, a2)
    }
};
const _: () = {
    fn f(a0: coyote_core::Vec3, a1: coyote_core::Vec3) -> coyote_core::Vec3 {
        <coyote_core::Vec3>::facing(a0, a1)
    }
};
const _: () = {
    fn f(a0: coyote_core::Vec3, a1: coyote_core::Fx) -> coyote_core::Vec3 {
        <coyote_core::Vec3>::turned(a0, a1)
    }
};
const _: () = {
    fn f(a0: coyote_core::Vec3) -> coyote_core::Vec3 {
        <coyote_core::Vec3>::right(a0)
    }
};
const _: () = {
    fn f(
        a0: coyote_core::Vec3,
        a1: impl core::ops::Fn(coyote_core::Fx) -> coyote_core::Fx,
    ) -> coyote_core::Vec3 {
        <coyote_core::Vec3>::map(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Vec3: core::marker::Send,
        coyote_core::Vec3: core::marker::Sync,
        coyote_core::Vec3: core::marker::Unpin,
        coyote_core::Vec3: core::panic::UnwindSafe,
        coyote_core::Vec3: core::panic::RefUnwindSafe,
        coyote_core::Vec3: core::clone::Clone,
        coyote_core::Vec3: core::marker::Copy,
        coyote_core::Vec3: core::fmt::Debug,
        coyote_core::Vec3: core::default::Default,
        coyote_core::Vec3: core::cmp::PartialEq,
        coyote_core::Vec3: core::cmp::Eq,
        coyote_core::Vec3: core::hash::Hash,
        coyote_core::Vec3: bytemuck::Pod,
        coyote_core::Vec3: bytemuck::Zeroable,
        coyote_core::Vec3: serde::ser::Serialize,
        for<'de> coyote_core::Vec3: serde::de::Deserialize<'de>,
        coyote_core::Vec3: core::convert::From<[coyote_core::Fx; 3]>,
        [coyote_core::Fx; 3]: core::convert::From<coyote_core::Vec3>,
        coyote_core::Vec3: core::ops::Add,
        coyote_core::Vec3: core::ops::Sub,
        coyote_core::Vec3: core::ops::Mul<coyote_core::Fx>,
        coyote_core::Vec3: core::ops::Neg,
        coyote_core::Vec3: core::ops::AddAssign,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Probe) {
        match it {
            coyote_core::Probe { actor: p0, with: p1, tested: p2, .. } => {
                let _: &coyote_core::Seat = p0;
                let _: &core::option::Option<coyote_core::data::MoveId> = p1;
                let _: &coyote_core::Tested = p2;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Probe: core::marker::Send,
        coyote_core::Probe: core::marker::Sync,
        coyote_core::Probe: core::marker::Unpin,
        coyote_core::Probe: core::panic::UnwindSafe,
        coyote_core::Probe: core::panic::RefUnwindSafe,
        coyote_core::Probe: core::clone::Clone,
        coyote_core::Probe: core::marker::Copy,
        coyote_core::Probe: core::fmt::Debug,
        coyote_core::Probe: core::cmp::PartialEq,
        coyote_core::Probe: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Tested) {
        match it {
            coyote_core::Tested::Volume { 0: p0 } => {
                let _: &coyote_core::data::Volume = p0;
            }
            coyote_core::Tested::Sweep { from: p0, to: p1, .. } => {
                let _: &coyote_core::geometry::Capsule = p0;
                let _: &coyote_core::geometry::Capsule = p1;
            }
            coyote_core::Tested::Ray { whole: p0, blocked: p1, .. } => {
                let _: &coyote_core::geometry::Capsule = p0;
                let _: &core::option::Option<coyote_core::Touch> = p1;
            }
            coyote_core::Tested::Flight { 0: p0 } => {
                let _: &coyote_core::geometry::Capsule = p0;
            }
            coyote_core::Tested::Zone { 0: p0 } => {
                let _: &coyote_core::geometry::Area = p0;
            }
            coyote_core::Tested::Sight { from: p0, to: p1, blocked: p2, .. } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Vec3 = p1;
                let _: &core::option::Option<coyote_core::Touch> = p2;
            }
            coyote_core::Tested::Ground { from: p0, to: p1, found: p2, .. } => {
                let _: &coyote_core::Vec3 = p0;
                let _: &coyote_core::Vec3 = p1;
                let _: &core::option::Option<coyote_core::Vec3> = p2;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Tested: core::marker::Send,
        coyote_core::Tested: core::marker::Sync,
        coyote_core::Tested: core::marker::Unpin,
        coyote_core::Tested: core::panic::UnwindSafe,
        coyote_core::Tested: core::panic::RefUnwindSafe,
        coyote_core::Tested: core::clone::Clone,
        coyote_core::Tested: core::marker::Copy,
        coyote_core::Tested: core::fmt::Debug,
        coyote_core::Tested: core::cmp::PartialEq,
        coyote_core::Tested: core::cmp::Eq,
    {
    }
};
const _: usize = coyote_core::MAX_FIGHTERS;
const _: () = {
    fn f(it: &coyote_core::Seat) {
        match it {
            coyote_core::Seat { .. } => {}
        }
    }
};
const _: [coyote_core::Seat; 4] = <coyote_core::Seat>::ALL;
const _: () = {
    const fn f(a0: coyote_core::Seat) -> usize {
        <coyote_core::Seat>::index(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Seat: core::marker::Send,
        coyote_core::Seat: core::marker::Sync,
        coyote_core::Seat: core::marker::Unpin,
        coyote_core::Seat: core::panic::UnwindSafe,
        coyote_core::Seat: core::panic::RefUnwindSafe,
        coyote_core::Seat: core::clone::Clone,
        coyote_core::Seat: core::marker::Copy,
        coyote_core::Seat: core::fmt::Debug,
        coyote_core::Seat: core::cmp::PartialEq,
        coyote_core::Seat: core::cmp::Eq,
        coyote_core::Seat: core::cmp::PartialOrd,
        coyote_core::Seat: core::cmp::Ord,
        coyote_core::Seat: core::hash::Hash,
        coyote_core::Seat: serde::ser::Serialize,
        for<'de> coyote_core::Seat: serde::de::Deserialize<'de>,
        coyote_core::Seat: core::fmt::Display,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Team) {
        match it {
            coyote_core::Team { 0: p0 } => {
                let _: &u8 = p0;
            }
        }
    }
};
const _: () = {
    const fn f(a0: u8) -> coyote_core::Team {
        <coyote_core::Team>::chosen(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Team: core::marker::Send,
        coyote_core::Team: core::marker::Sync,
        coyote_core::Team: core::marker::Unpin,
        coyote_core::Team: core::panic::UnwindSafe,
        coyote_core::Team: core::panic::RefUnwindSafe,
        coyote_core::Team: core::clone::Clone,
        coyote_core::Team: core::marker::Copy,
        coyote_core::Team: core::fmt::Debug,
        coyote_core::Team: core::cmp::PartialEq,
        coyote_core::Team: core::cmp::Eq,
        coyote_core::Team: core::cmp::PartialOrd,
        coyote_core::Team: core::cmp::Ord,
        coyote_core::Team: core::hash::Hash,
        coyote_core::Team: serde::ser::Serialize,
        for<'de> coyote_core::Team: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Overlap) {
        match it {
            coyote_core::Overlap { depth: p0, normal: p1, .. } => {
                let _: &coyote_core::Fx = p0;
                let _: &coyote_core::Vec3 = p1;
            }
        }
    }
};
const _: () = {
    const fn f(a0: coyote_core::Fx, a1: coyote_core::Vec3) -> coyote_core::Overlap {
        <coyote_core::Overlap>::new(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Overlap: core::marker::Send,
        coyote_core::Overlap: core::marker::Sync,
        coyote_core::Overlap: core::marker::Unpin,
        coyote_core::Overlap: core::panic::UnwindSafe,
        coyote_core::Overlap: core::panic::RefUnwindSafe,
        coyote_core::Overlap: core::clone::Clone,
        coyote_core::Overlap: core::marker::Copy,
        coyote_core::Overlap: core::fmt::Debug,
        coyote_core::Overlap: core::cmp::PartialEq,
        coyote_core::Overlap: core::cmp::Eq,
    {
    }
};
const _: coyote_core::Fx = coyote_core::SKIN;
const _: () = {
    fn f(it: &coyote_core::SolidId) {
        match it {
            coyote_core::SolidId { 0: p0 } => {
                let _: &u16 = p0;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::SolidId: core::marker::Send,
        coyote_core::SolidId: core::marker::Sync,
        coyote_core::SolidId: core::marker::Unpin,
        coyote_core::SolidId: core::panic::UnwindSafe,
        coyote_core::SolidId: core::panic::RefUnwindSafe,
        coyote_core::SolidId: core::clone::Clone,
        coyote_core::SolidId: core::marker::Copy,
        coyote_core::SolidId: core::fmt::Debug,
        coyote_core::SolidId: core::cmp::PartialEq,
        coyote_core::SolidId: core::cmp::Eq,
        coyote_core::SolidId: core::cmp::PartialOrd,
        coyote_core::SolidId: core::cmp::Ord,
        coyote_core::SolidId: serde::ser::Serialize,
        coyote_core::SolidId: core::fmt::Display,
    {
    }
};
const _: () = {
    struct Theirs;
    impl coyote_core::Stage for Theirs {
        fn cast(
            self: &Self,
            shape: &coyote_core::geometry::Capsule,
            travel: coyote_core::Vec3,
        ) -> core::option::Option<coyote_core::Touch> {
            loop {}
        }
        fn depth(
            self: &Self,
            shape: &coyote_core::geometry::Capsule,
        ) -> core::option::Option<coyote_core::Overlap> {
            loop {}
        }
        fn ray(
            self: &Self,
            from: coyote_core::Vec3,
            to: coyote_core::Vec3,
        ) -> core::option::Option<coyote_core::Touch> {
            loop {}
        }
    }
};
const _: () = {
    fn f(it: &coyote_core::Touch) {
        match it {
            coyote_core::Touch { fraction: p0, point: p1, normal: p2, solid: p3, .. } => {
                let _: &coyote_core::Fx = p0;
                let _: &coyote_core::Vec3 = p1;
                let _: &coyote_core::Vec3 = p2;
                let _: &coyote_core::SolidId = p3;
            }
        }
    }
};
const _: () = {
    const fn f(
        a0: coyote_core::Fx,
        a1: coyote_core::Vec3,
        a2: coyote_core::Vec3,
        a3: coyote_core::SolidId,
    ) -> coyote_core::Touch {
        <coyote_core::Touch>::new(a0, a1, a2, a3)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Touch: core::marker::Send,
        coyote_core::Touch: core::marker::Sync,
        coyote_core::Touch: core::marker::Unpin,
        coyote_core::Touch: core::panic::UnwindSafe,
        coyote_core::Touch: core::panic::RefUnwindSafe,
        coyote_core::Touch: core::clone::Clone,
        coyote_core::Touch: core::marker::Copy,
        coyote_core::Touch: core::fmt::Debug,
        coyote_core::Touch: core::cmp::PartialEq,
        coyote_core::Touch: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Action) {
        match it {
            coyote_core::Action::Out {} => {}
            coyote_core::Action::Free {} => {}
            coyote_core::Action::Attack { 0: p0 } => {
                let _: &coyote_core::data::MoveId = p0;
            }
            coyote_core::Action::Guard {} => {}
            coyote_core::Action::Dodge {} => {}
            coyote_core::Action::AirDodge {} => {}
            coyote_core::Action::Hurt {} => {}
            coyote_core::Action::GuardStun {} => {}
            coyote_core::Action::Stagger {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f(a0: coyote_core::Action) -> bool {
        <coyote_core::Action>::is_stunned(a0)
    }
};
const _: () = {
    fn f(a0: coyote_core::Action) -> bool {
        <coyote_core::Action>::is_free(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Action: core::marker::Send,
        coyote_core::Action: core::marker::Sync,
        coyote_core::Action: core::marker::Unpin,
        coyote_core::Action: core::panic::UnwindSafe,
        coyote_core::Action: core::panic::RefUnwindSafe,
        coyote_core::Action: core::clone::Clone,
        coyote_core::Action: core::marker::Copy,
        coyote_core::Action: core::fmt::Debug,
        coyote_core::Action: core::cmp::PartialEq,
        coyote_core::Action: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Checksum) {
        match it {
            coyote_core::Checksum { 0: p0 } => {
                let _: &u64 = p0;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Checksum: core::marker::Send,
        coyote_core::Checksum: core::marker::Sync,
        coyote_core::Checksum: core::marker::Unpin,
        coyote_core::Checksum: core::panic::UnwindSafe,
        coyote_core::Checksum: core::panic::RefUnwindSafe,
        coyote_core::Checksum: core::clone::Clone,
        coyote_core::Checksum: core::marker::Copy,
        coyote_core::Checksum: core::fmt::Debug,
        coyote_core::Checksum: core::default::Default,
        coyote_core::Checksum: core::cmp::PartialEq,
        coyote_core::Checksum: core::cmp::Eq,
        coyote_core::Checksum: core::hash::Hash,
        coyote_core::Checksum: core::fmt::Display,
        coyote_core::Checksum: serde::ser::Serialize,
        for<'de> coyote_core::Checksum: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Field) {
        match it {
            coyote_core::Field { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &coyote_core::Field) -> core::ops::Range<usize> {
        <coyote_core::Field>::bytes(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Field: core::marker::Send,
        coyote_core::Field: core::marker::Sync,
        coyote_core::Field: core::marker::Unpin,
        coyote_core::Field: core::panic::UnwindSafe,
        coyote_core::Field: core::panic::RefUnwindSafe,
        coyote_core::Field: core::clone::Clone,
        coyote_core::Field: core::fmt::Debug,
        coyote_core::Field: core::cmp::PartialEq,
        coyote_core::Field: core::cmp::Eq,
        coyote_core::Field: core::fmt::Display,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::FighterState) {
        match it {
            coyote_core::FighterState { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> coyote_core::Vec3 {
        <coyote_core::FighterState>::position(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> coyote_core::Vec3 {
        <coyote_core::FighterState>::velocity(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> coyote_core::Vec3 {
        <coyote_core::FighterState>::facing(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> bool {
        <coyote_core::FighterState>::is_grounded(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> u16 {
        <coyote_core::FighterState>::health(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> coyote_core::Fx {
        <coyote_core::FighterState>::guard(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> u16 {
        <coyote_core::FighterState>::wins(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> u16 {
        <coyote_core::FighterState>::combo(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> coyote_core::Action {
        <coyote_core::FighterState>::action(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> u16 {
        <coyote_core::FighterState>::action_frame(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> coyote_core::Timer {
        <coyote_core::FighterState>::stun(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> coyote_core::Timer {
        <coyote_core::FighterState>::hitstop(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> &coyote_core::JumpAssist {
        <coyote_core::FighterState>::jump(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> impl core::iter::Iterator<Item = &coyote_core::Gate> {
        <coyote_core::FighterState>::gates(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState) -> coyote_core::Input {
        <coyote_core::FighterState>::input(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState, a1: &coyote_core::data::Fighter) -> bool {
        <coyote_core::FighterState>::is_invulnerable(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_core::FighterState, a1: &coyote_core::data::Fighter) -> bool {
        <coyote_core::FighterState>::is_free_next_frame(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::FighterState,
        a1: &coyote_core::data::Fighter,
    ) -> impl core::iter::Iterator<Item = coyote_core::geometry::Capsule> + use<> {
        <coyote_core::FighterState>::hurtboxes(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::FighterState: core::marker::Send,
        coyote_core::FighterState: core::marker::Sync,
        coyote_core::FighterState: core::marker::Unpin,
        coyote_core::FighterState: core::panic::UnwindSafe,
        coyote_core::FighterState: core::panic::RefUnwindSafe,
        coyote_core::FighterState: core::clone::Clone,
        coyote_core::FighterState: core::marker::Copy,
        coyote_core::FighterState: core::fmt::Debug,
        coyote_core::FighterState: core::cmp::PartialEq,
        coyote_core::FighterState: core::cmp::Eq,
        coyote_core::FighterState: bytemuck::Pod,
        coyote_core::FighterState: bytemuck::Zeroable,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Phase) {
        match it {
            coyote_core::Phase::Countdown {} => {}
            coyote_core::Phase::Fight {} => {}
            coyote_core::Phase::RoundOver { 0: p0 } => {
                let _: &core::option::Option<coyote_core::Team> = p0;
            }
            coyote_core::Phase::MatchOver { 0: p0 } => {
                let _: &coyote_core::Team = p0;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Phase: core::marker::Send,
        coyote_core::Phase: core::marker::Sync,
        coyote_core::Phase: core::marker::Unpin,
        coyote_core::Phase: core::panic::UnwindSafe,
        coyote_core::Phase: core::panic::RefUnwindSafe,
        coyote_core::Phase: core::clone::Clone,
        coyote_core::Phase: core::marker::Copy,
        coyote_core::Phase: core::fmt::Debug,
        coyote_core::Phase: core::cmp::PartialEq,
        coyote_core::Phase: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::RunningTimer) {
        match it {
            coyote_core::RunningTimer { seat: p0, kind: p1, left: p2, length: p3, .. } => {
                let _: &coyote_core::Seat = p0;
                let _: &coyote_core::TimerKind = p1;
                let _: &u16 = p2;
                let _: &u16 = p3;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::RunningTimer: core::marker::Send,
        coyote_core::RunningTimer: core::marker::Sync,
        coyote_core::RunningTimer: core::marker::Unpin,
        coyote_core::RunningTimer: core::panic::UnwindSafe,
        coyote_core::RunningTimer: core::panic::RefUnwindSafe,
        coyote_core::RunningTimer: core::clone::Clone,
        coyote_core::RunningTimer: core::marker::Copy,
        coyote_core::RunningTimer: core::fmt::Debug,
        coyote_core::RunningTimer: core::cmp::PartialEq,
        coyote_core::RunningTimer: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::State) {
        match it {
            coyote_core::State { .. } => {}
        }
    }
};
const _: () = {
    fn f() -> impl core::iter::Iterator<Item = coyote_core::Field> {
        <coyote_core::State>::fields()
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::State,
        a1: &coyote_core::State,
    ) -> core::option::Option<coyote_core::Field> {
        <coyote_core::State>::first_difference(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::State,
        a1: &coyote_core::MatchSetup,
    ) -> alloc::vec::Vec<coyote_core::RunningTimer> {
        <coyote_core::State>::timers(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_core::MatchSetup, a1: &dyn coyote_core::Stage) -> coyote_core::State {
        <coyote_core::State>::new(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_core::State) -> u32 {
        <coyote_core::State>::frame(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::State) -> u16 {
        <coyote_core::State>::round(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::State) -> coyote_core::Phase {
        <coyote_core::State>::phase(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_core::State) -> coyote_core::Timer {
        <coyote_core::State>::clock(a0)
    }
};
const _: () = {
    fn f<'s>(a0: &'s coyote_core::State, a1: coyote_core::Seat) -> &'s coyote_core::FighterState {
        <coyote_core::State>::fighter(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_core::State) -> coyote_core::Checksum {
        <coyote_core::State>::checksum(a0)
    }
};
const _: () = {
    fn f(
        a0: &coyote_core::State,
        a1: &coyote_core::MatchSetup,
        a2: coyote_core::Seat,
    ) -> core::option::Option<coyote_core::Seat> {
        <coyote_core::State>::nearest_foe(a0, a1, a2)
    }
};
const _: () = {
    fn f<'a>(
        a0: &'a coyote_core::State,
        a1: &'a coyote_core::MatchSetup,
    ) -> impl core::iter::Iterator<Item = coyote_core::view::ShotView> + 'a {
        <coyote_core::State>::shots(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::State: core::marker::Send,
        coyote_core::State: core::marker::Sync,
        coyote_core::State: core::marker::Unpin,
        coyote_core::State: core::panic::UnwindSafe,
        coyote_core::State: core::panic::RefUnwindSafe,
        coyote_core::State: core::clone::Clone,
        coyote_core::State: core::marker::Copy,
        coyote_core::State: core::fmt::Debug,
        coyote_core::State: core::cmp::PartialEq,
        coyote_core::State: core::cmp::Eq,
        coyote_core::State: bytemuck::Pod,
        coyote_core::State: bytemuck::Zeroable,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::TimerKind) {
        match it {
            coyote_core::TimerKind::Coyote {} => {}
            coyote_core::TimerKind::Buffer { 0: p0 } => {
                let _: &coyote_core::Button = p0;
            }
            coyote_core::TimerKind::Gate {
                target: p0, with: p1, hits: p2, reopens: p3, ..
            } => {
                let _: &coyote_core::Seat = p0;
                let _: &coyote_core::data::MoveId = p1;
                let _: &u16 = p2;
                let _: &bool = p3;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::TimerKind: core::marker::Send,
        coyote_core::TimerKind: core::marker::Sync,
        coyote_core::TimerKind: core::marker::Unpin,
        coyote_core::TimerKind: core::panic::UnwindSafe,
        coyote_core::TimerKind: core::panic::RefUnwindSafe,
        coyote_core::TimerKind: core::clone::Clone,
        coyote_core::TimerKind: core::marker::Copy,
        coyote_core::TimerKind: core::fmt::Debug,
        coyote_core::TimerKind: core::cmp::PartialEq,
        coyote_core::TimerKind: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_core::State,
        a1: &coyote_core::Inputs,
        a2: &coyote_core::MatchSetup,
        a3: &dyn coyote_core::Stage,
        a4: &mut coyote_core::Events,
    ) {
        coyote_core::step(a0, a1, a2, a3, a4)
    }
};
const _: () = {
    fn f(it: &coyote_core::Stopwatch) {
        match it {
            coyote_core::Stopwatch { .. } => {}
        }
    }
};
const _: coyote_core::Stopwatch = <coyote_core::Stopwatch>::STOPPED;
const _: coyote_core::Stopwatch = <coyote_core::Stopwatch>::STARTED;
const _: () = {
    fn f(a0: &mut coyote_core::Stopwatch) {
        <coyote_core::Stopwatch>::tick(a0)
    }
};
const _: () = {
    fn f(a0: coyote_core::Stopwatch) -> core::option::Option<coyote_core::Fx> {
        <coyote_core::Stopwatch>::elapsed(a0)
    }
};
const _: () = {
    fn f(a0: coyote_core::Stopwatch, a1: coyote_core::Fx) -> bool {
        <coyote_core::Stopwatch>::is_within(a0, a1)
    }
};
const _: () = {
    fn f(a0: coyote_core::Stopwatch, a1: coyote_core::Fx) -> core::option::Option<u16> {
        <coyote_core::Stopwatch>::frames_past(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Stopwatch: core::marker::Send,
        coyote_core::Stopwatch: core::marker::Sync,
        coyote_core::Stopwatch: core::marker::Unpin,
        coyote_core::Stopwatch: core::panic::UnwindSafe,
        coyote_core::Stopwatch: core::panic::RefUnwindSafe,
        coyote_core::Stopwatch: core::clone::Clone,
        coyote_core::Stopwatch: core::marker::Copy,
        coyote_core::Stopwatch: core::fmt::Debug,
        coyote_core::Stopwatch: core::default::Default,
        coyote_core::Stopwatch: core::cmp::PartialEq,
        coyote_core::Stopwatch: core::cmp::Eq,
        coyote_core::Stopwatch: bytemuck::Pod,
        coyote_core::Stopwatch: bytemuck::Zeroable,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Timer) {
        match it {
            coyote_core::Timer { .. } => {}
        }
    }
};
const _: coyote_core::Timer = <coyote_core::Timer>::STOPPED;
const _: coyote_core::Timer = <coyote_core::Timer>::FOREVER;
const _: () = {
    fn f(a0: coyote_core::Fx) -> coyote_core::Timer {
        <coyote_core::Timer>::new(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_core::Timer) {
        <coyote_core::Timer>::tick(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_core::Timer, a1: coyote_core::Fx) {
        <coyote_core::Timer>::extend_to(a0, a1)
    }
};
const _: () = {
    fn f(a0: coyote_core::Timer) -> bool {
        <coyote_core::Timer>::is_running(a0)
    }
};
const _: () = {
    fn f(a0: coyote_core::Timer) -> u16 {
        <coyote_core::Timer>::frames_left(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Timer: core::marker::Send,
        coyote_core::Timer: core::marker::Sync,
        coyote_core::Timer: core::marker::Unpin,
        coyote_core::Timer: core::panic::UnwindSafe,
        coyote_core::Timer: core::panic::RefUnwindSafe,
        coyote_core::Timer: core::clone::Clone,
        coyote_core::Timer: core::marker::Copy,
        coyote_core::Timer: core::fmt::Debug,
        coyote_core::Timer: core::default::Default,
        coyote_core::Timer: core::cmp::PartialEq,
        coyote_core::Timer: core::cmp::Eq,
        coyote_core::Timer: bytemuck::Pod,
        coyote_core::Timer: bytemuck::Zeroable,
    {
    }
};
const _: () = {
    fn f(it: &coyote_core::Reason) {
        match it {
            coyote_core::Reason::OutOfRange { metres: p0, .. } => {
                let _: &coyote_core::Fx = p0;
            }
            coyote_core::Reason::OutsideCone { degrees: p0, .. } => {
                let _: &coyote_core::Fx = p0;
            }
            coyote_core::Reason::Occluded { solid: p0, .. } => {
                let _: &coyote_core::SolidId = p0;
            }
            coyote_core::Reason::GateClosed { frames: p0, .. } => {
                let _: &u16 = p0;
            }
            coyote_core::Reason::AlreadyHit {} => {}
            coyote_core::Reason::GatesFull {} => {}
            coyote_core::Reason::TargetTaken { by: p0, .. } => {
                let _: &coyote_core::Seat = p0;
            }
            coyote_core::Reason::Teammate {} => {}
            coyote_core::Reason::GuardFacingAway {} => {}
            coyote_core::Reason::ParryLate { frames: p0, .. } => {
                let _: &u16 = p0;
            }
            coyote_core::Reason::ParryEarly { frames: p0, .. } => {
                let _: &u16 = p0;
            }
            coyote_core::Reason::ParryLocked { frames: p0, .. } => {
                let _: &u16 = p0;
            }
            coyote_core::Reason::CoyoteExpired { frames: p0, .. } => {
                let _: &u16 = p0;
            }
            coyote_core::Reason::JumpBufferExpired { frames: p0, .. } => {
                let _: &u16 = p0;
            }
            coyote_core::Reason::JumpReleased {} => {}
            coyote_core::Reason::PressBufferExpired { frames: p0, .. } => {
                let _: &u16 = p0;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_core::Reason: core::marker::Send,
        coyote_core::Reason: core::marker::Sync,
        coyote_core::Reason: core::marker::Unpin,
        coyote_core::Reason: core::panic::UnwindSafe,
        coyote_core::Reason: core::panic::RefUnwindSafe,
        coyote_core::Reason: core::clone::Clone,
        coyote_core::Reason: core::marker::Copy,
        coyote_core::Reason: core::fmt::Debug,
        coyote_core::Reason: core::cmp::PartialEq,
        coyote_core::Reason: core::cmp::Eq,
        coyote_core::Reason: serde::ser::Serialize,
        coyote_core::Reason: core::fmt::Display,
    {
    }
};
const _: u16 = coyote_core::FRAMES_PER_SECOND;
const _: () = {
    fn f(it: &coyote_lab::Balance) {
        match it {
            coyote_lab::Balance {
                matches: p0,
                hung: p1,
                timeouts: p2,
                rounds: p3,
                pairings: p4,
                moves: p5,
                ..
            } => {
                let _: &u32 = p0;
                let _: &u32 = p1;
                let _: &u32 = p2;
                let _: &u32 = p3;
                let _: &alloc::vec::Vec<coyote_lab::Pairing> = p4;
                let _: &alloc::collections::BTreeMap<alloc::string::String, coyote_lab::MoveUse> =
                    p5;
            }
        }
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Balance) -> alloc::vec::Vec<alloc::string::String> {
        <coyote_lab::Balance>::shortfalls(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Balance: core::marker::Send,
        coyote_lab::Balance: core::marker::Sync,
        coyote_lab::Balance: core::marker::Unpin,
        coyote_lab::Balance: core::panic::UnwindSafe,
        coyote_lab::Balance: core::panic::RefUnwindSafe,
        coyote_lab::Balance: core::clone::Clone,
        coyote_lab::Balance: core::fmt::Debug,
        coyote_lab::Balance: core::default::Default,
        coyote_lab::Balance: serde::ser::Serialize,
        coyote_lab::Balance: core::fmt::Display,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::MoveUse) {
        match it {
            coyote_lab::MoveUse { uses: p0, hits: p1, damage: p2, .. } => {
                let _: &u32 = p0;
                let _: &u32 = p1;
                let _: &u32 = p2;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::MoveUse: core::marker::Send,
        coyote_lab::MoveUse: core::marker::Sync,
        coyote_lab::MoveUse: core::marker::Unpin,
        coyote_lab::MoveUse: core::panic::UnwindSafe,
        coyote_lab::MoveUse: core::panic::RefUnwindSafe,
        coyote_lab::MoveUse: core::clone::Clone,
        coyote_lab::MoveUse: core::marker::Copy,
        coyote_lab::MoveUse: core::fmt::Debug,
        coyote_lab::MoveUse: core::default::Default,
        coyote_lab::MoveUse: serde::ser::Serialize,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Pairing) {
        match it {
            coyote_lab::Pairing { fighters: p0, wins: p1, .. } => {
                let _: &[alloc::string::String; 2] = p0;
                let _: &[u32; 2] = p1;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Pairing: core::marker::Send,
        coyote_lab::Pairing: core::marker::Sync,
        coyote_lab::Pairing: core::marker::Unpin,
        coyote_lab::Pairing: core::panic::UnwindSafe,
        coyote_lab::Pairing: core::panic::RefUnwindSafe,
        coyote_lab::Pairing: core::clone::Clone,
        coyote_lab::Pairing: core::fmt::Debug,
        coyote_lab::Pairing: serde::ser::Serialize,
    {
    }
};
const _: () = {
    fn f(
        a0: &coyote_content::Content,
        a1: u32,
        a2: u64,
    ) -> core::result::Result<coyote_lab::Balance, coyote_lab::LabError> {
        coyote_lab::measure_balance(a0, a1, a2)
    }
};
const _: u16 = coyote_lab::BENCH_SOLIDS;
const _: () = {
    fn f(it: &coyote_lab::Timings) {
        match it {
            coyote_lab::Timings {
                frames: p0,
                hits: p1,
                solids: p2,
                state_bytes: p3,
                step_ns: p4,
                rollback_p50_ns: p5,
                rollback_p99_ns: p6,
                replay_bytes: p7,
                open_ns: p8,
                seek_max_ns: p9,
                ..
            } => {
                let _: &u32 = p0;
                let _: &u32 = p1;
                let _: &usize = p2;
                let _: &usize = p3;
                let _: &u128 = p4;
                let _: &u128 = p5;
                let _: &u128 = p6;
                let _: &usize = p7;
                let _: &u128 = p8;
                let _: &u128 = p9;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Timings: core::marker::Send,
        coyote_lab::Timings: core::marker::Sync,
        coyote_lab::Timings: core::marker::Unpin,
        coyote_lab::Timings: core::panic::UnwindSafe,
        coyote_lab::Timings: core::panic::RefUnwindSafe,
        coyote_lab::Timings: core::clone::Clone,
        coyote_lab::Timings: core::fmt::Debug,
        coyote_lab::Timings: serde::ser::Serialize,
        coyote_lab::Timings: core::fmt::Display,
    {
    }
};
const _: () = {
    fn f(
        a0: &coyote_content::Content,
        a1: core::option::Option<&str>,
        a2: u16,
    ) -> core::result::Result<coyote_lab::Timings, coyote_lab::LabError> {
        coyote_lab::bench(a0, a1, a2)
    }
};
const _: () = {
    fn f(it: &coyote_lab::Finding) {
        match it {
            coyote_lab::Finding { file: p0, line: p1, column: p2, message: p3, .. } => {
                let _: &alloc::string::String = p0;
                let _: &core::option::Option<usize> = p1;
                let _: &core::option::Option<usize> = p2;
                let _: &alloc::string::String = p3;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Finding: core::marker::Send,
        coyote_lab::Finding: core::marker::Sync,
        coyote_lab::Finding: core::marker::Unpin,
        coyote_lab::Finding: core::panic::UnwindSafe,
        coyote_lab::Finding: core::panic::RefUnwindSafe,
        coyote_lab::Finding: core::clone::Clone,
        coyote_lab::Finding: core::fmt::Debug,
        coyote_lab::Finding: core::cmp::PartialEq,
        coyote_lab::Finding: core::cmp::Eq,
        coyote_lab::Finding: serde::ser::Serialize,
        coyote_lab::Finding: core::convert::From<coyote_content::ContentError>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Report) {
        match it {
            coyote_lab::Report { files: p0, errors: p1, warnings: p2, .. } => {
                let _: &usize = p0;
                let _: &alloc::vec::Vec<coyote_lab::Finding> = p1;
                let _: &alloc::vec::Vec<coyote_lab::Finding> = p2;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Report: core::marker::Send,
        coyote_lab::Report: core::marker::Sync,
        coyote_lab::Report: core::marker::Unpin,
        coyote_lab::Report: core::panic::UnwindSafe,
        coyote_lab::Report: core::panic::RefUnwindSafe,
        coyote_lab::Report: core::clone::Clone,
        coyote_lab::Report: core::fmt::Debug,
        coyote_lab::Report: serde::ser::Serialize,
        coyote_lab::Report: core::fmt::Display,
    {
    }
};
const _: () = {
    fn f(
        a0: core::option::Option<&std::path::Path>,
    ) -> core::result::Result<coyote_lab::Report, coyote_lab::LabError> {
        coyote_lab::check_content(a0)
    }
};
const _: () = {
    fn f(it: &coyote_lab::FrameData) {
        match it {
            coyote_lab::FrameData {
                fighter: p0,
                name: p1,
                startup: p2,
                active: p3,
                recovery: p4,
                hits: p5,
                damage: p6,
                advantage: p7,
                guard_advantage: p8,
                distance: p9,
                jump_lead: p10,
                ..
            } => {
                let _: &alloc::string::String = p0;
                let _: &alloc::string::String = p1;
                let _: &u32 = p2;
                let _: &u32 = p3;
                let _: &u32 = p4;
                let _: &u32 = p5;
                let _: &u32 = p6;
                let _: &core::option::Option<i32> = p7;
                let _: &core::option::Option<i32> = p8;
                let _: &core::option::Option<coyote_core::Fx> = p9;
                let _: &core::option::Option<u32> = p10;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::FrameData: core::marker::Send,
        coyote_lab::FrameData: core::marker::Sync,
        coyote_lab::FrameData: core::marker::Unpin,
        coyote_lab::FrameData: core::panic::UnwindSafe,
        coyote_lab::FrameData: core::panic::RefUnwindSafe,
        coyote_lab::FrameData: core::clone::Clone,
        coyote_lab::FrameData: core::fmt::Debug,
        coyote_lab::FrameData: core::cmp::PartialEq,
        coyote_lab::FrameData: core::cmp::Eq,
        coyote_lab::FrameData: serde::ser::Serialize,
    {
    }
};
const _: () = {
    fn f(
        a0: &coyote_content::Content,
        a1: &str,
    ) -> core::result::Result<alloc::vec::Vec<coyote_lab::FrameData>, coyote_lab::LabError> {
        coyote_lab::measure_moves(a0, a1)
    }
};
const _: () = {
    fn f(it: &coyote_lab::Bots) {
        match it {
            coyote_lab::Bots { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Venue, a1: coyote_bot::Level, a2: u64) -> coyote_lab::Bots {
        <coyote_lab::Bots>::new(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_lab::Bots,
        a1: coyote_core::Seat,
        a2: &coyote_core::State,
    ) -> coyote_core::Input {
        <coyote_lab::Bots>::input(a0, a1, a2)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Bots: core::marker::Send,
        coyote_lab::Bots: core::marker::Sync,
        coyote_lab::Bots: core::marker::Unpin,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Lineup) {
        match it {
            coyote_lab::Lineup { players: p0, seed: p1, arena: p2, fighters: p3, .. } => {
                let _: &usize = p0;
                let _: &u64 = p1;
                let _: &core::option::Option<alloc::string::String> = p2;
                let _: &alloc::vec::Vec<alloc::string::String> = p3;
            }
        }
    }
};
const _: () = {
    fn f(a0: usize, a1: u64) -> coyote_lab::Lineup {
        <coyote_lab::Lineup>::new(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_lab::Lineup,
        a1: &coyote_content::Content,
    ) -> core::result::Result<coyote_rollback::Venue, coyote_lab::LabError> {
        <coyote_lab::Lineup>::venue(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Lineup: core::marker::Send,
        coyote_lab::Lineup: core::marker::Sync,
        coyote_lab::Lineup: core::marker::Unpin,
        coyote_lab::Lineup: core::panic::UnwindSafe,
        coyote_lab::Lineup: core::panic::RefUnwindSafe,
        coyote_lab::Lineup: core::clone::Clone,
        coyote_lab::Lineup: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::LinkFaults) {
        match it {
            coyote_lab::LinkFaults { round_trip: p0, jitter: p1, loss: p2, .. } => {
                let _: &core::time::Duration = p0;
                let _: &core::time::Duration = p1;
                let _: &f64 = p2;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::LinkFaults: core::marker::Send,
        coyote_lab::LinkFaults: core::marker::Sync,
        coyote_lab::LinkFaults: core::marker::Unpin,
        coyote_lab::LinkFaults: core::panic::UnwindSafe,
        coyote_lab::LinkFaults: core::panic::RefUnwindSafe,
        coyote_lab::LinkFaults: core::clone::Clone,
        coyote_lab::LinkFaults: core::marker::Copy,
        coyote_lab::LinkFaults: core::fmt::Debug,
        coyote_lab::LinkFaults: core::default::Default,
        coyote_lab::LinkFaults: core::cmp::PartialEq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Absence) {
        match it {
            coyote_lab::Absence { seat: p0, leave: p1, rejoin: p2, .. } => {
                let _: &coyote_core::Seat = p0;
                let _: &u32 = p1;
                let _: &core::option::Option<u32> = p2;
            }
        }
    }
};
const _: () = {
    fn f(
        a0: &[(coyote_core::Seat, u32)],
        a1: &[(coyote_core::Seat, u32)],
    ) -> core::result::Result<alloc::vec::Vec<coyote_lab::Absence>, coyote_lab::LabError> {
        <coyote_lab::Absence>::pair(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Absence: core::marker::Send,
        coyote_lab::Absence: core::marker::Sync,
        coyote_lab::Absence: core::marker::Unpin,
        coyote_lab::Absence: core::panic::UnwindSafe,
        coyote_lab::Absence: core::panic::RefUnwindSafe,
        coyote_lab::Absence: core::clone::Clone,
        coyote_lab::Absence: core::marker::Copy,
        coyote_lab::Absence: core::fmt::Debug,
        coyote_lab::Absence: core::cmp::PartialEq,
        coyote_lab::Absence: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::NetSummary) {
        match it {
            coyote_lab::NetSummary {
                summary: p0,
                stalled_percent: p1,
                rejoins: p2,
                longest_pause_ticks: p3,
                ..
            } => {
                let _: &coyote_rollback::Summary = p0;
                let _: &f64 = p1;
                let _: &u32 = p2;
                let _: &u32 = p3;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::NetSummary: core::marker::Send,
        coyote_lab::NetSummary: core::marker::Sync,
        coyote_lab::NetSummary: core::marker::Unpin,
        coyote_lab::NetSummary: core::panic::UnwindSafe,
        coyote_lab::NetSummary: core::panic::RefUnwindSafe,
        coyote_lab::NetSummary: core::clone::Clone,
        coyote_lab::NetSummary: core::fmt::Debug,
        coyote_lab::NetSummary: serde::ser::Serialize,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Netsim) {
        match it {
            coyote_lab::Netsim { soak: p0, faults: p1, absences: p2, .. } => {
                let _: &coyote_lab::Soak = p0;
                let _: &coyote_lab::LinkFaults = p1;
                let _: &alloc::vec::Vec<coyote_lab::Absence> = p2;
            }
        }
    }
};
const _: () = {
    fn f(a0: coyote_lab::Soak, a1: coyote_lab::LinkFaults) -> coyote_lab::Netsim {
        <coyote_lab::Netsim>::new(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_lab::Netsim,
        a1: &coyote_rollback::Venue,
    ) -> core::result::Result<(), coyote_lab::LabError> {
        <coyote_lab::Netsim>::check(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_lab::Netsim,
        a1: &coyote_rollback::Venue,
        a2: impl core::ops::FnMut(coyote_core::Seat, &coyote_core::State) -> coyote_core::Input,
        a3: impl core::ops::FnMut(coyote_lab::Sighting<'_>),
    ) -> core::result::Result<coyote_lab::NetSummary, coyote_lab::LabError> {
        <coyote_lab::Netsim>::run(a0, a1, a2, a3)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Netsim: core::marker::Send,
        coyote_lab::Netsim: core::marker::Sync,
        coyote_lab::Netsim: core::marker::Unpin,
        coyote_lab::Netsim: core::panic::UnwindSafe,
        coyote_lab::Netsim: core::panic::RefUnwindSafe,
        coyote_lab::Netsim: core::clone::Clone,
        coyote_lab::Netsim: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f<'a>(it: &coyote_lab::Sighting<'a>) {
        match it {
            coyote_lab::Sighting::Frames { 0: p0 } => {
                let _: &&'a [coyote_rollback::Frame] = p0;
            }
            coyote_lab::Sighting::Desync { 0: p0 } => {
                let _: &&'a coyote_rollback::DesyncReport = p0;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        for<'a> coyote_lab::Sighting<'a>: core::marker::Send,
        for<'a> coyote_lab::Sighting<'a>: core::marker::Sync,
        for<'a> coyote_lab::Sighting<'a>: core::marker::Unpin,
        for<'a> coyote_lab::Sighting<'a>: core::panic::UnwindSafe,
        for<'a> coyote_lab::Sighting<'a>: core::panic::RefUnwindSafe,
        for<'a> coyote_lab::Sighting<'a>: core::clone::Clone,
        for<'a> coyote_lab::Sighting<'a>: core::marker::Copy,
        for<'a> coyote_lab::Sighting<'a>: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Outline) {
        match it {
            coyote_lab::Outline {
                seat: p0,
                body: p1,
                hurtboxes: p2,
                invulnerable: p3,
                shield: p4,
                hitboxes: p5,
                ..
            } => {
                let _: &coyote_core::Seat = p0;
                let _: &coyote_core::geometry::Capsule = p1;
                let _: &alloc::vec::Vec<coyote_core::geometry::Capsule> = p2;
                let _: &bool = p3;
                let _: &core::option::Option<coyote_core::geometry::Capsule> = p4;
                let _: &alloc::vec::Vec<coyote_core::view::HitboxView> = p5;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Outline: core::marker::Send,
        coyote_lab::Outline: core::marker::Sync,
        coyote_lab::Outline: core::marker::Unpin,
        coyote_lab::Outline: core::panic::UnwindSafe,
        coyote_lab::Outline: core::panic::RefUnwindSafe,
        coyote_lab::Outline: core::clone::Clone,
        coyote_lab::Outline: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Overlay) {
        match it {
            coyote_lab::Overlay {
                state: p0,
                fighters: p1,
                probes: p2,
                timers: p3,
                events: p4,
                verdicts: p5,
                ..
            } => {
                let _: &coyote_core::State = p0;
                let _: &alloc::vec::Vec<coyote_lab::Outline> = p1;
                let _: &alloc::vec::Vec<coyote_core::Probe> = p2;
                let _: &alloc::vec::Vec<coyote_core::RunningTimer> = p3;
                let _: &alloc::vec::Vec<coyote_core::Event> = p4;
                let _: &alloc::vec::Vec<coyote_lab::Verdict> = p5;
            }
        }
    }
};
const _: () = {
    fn f(
        a0: &coyote_rollback::Venue,
        a1: &coyote_core::State,
        a2: &coyote_core::Inputs,
    ) -> coyote_lab::Overlay {
        <coyote_lab::Overlay>::new(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &coyote_rollback::Venue,
        a1: &coyote_core::State,
        a2: &coyote_core::State,
    ) -> coyote_lab::Overlay {
        <coyote_lab::Overlay>::between(a0, a1, a2)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Match) -> coyote_lab::Overlay {
        <coyote_lab::Overlay>::latest(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Overlay: core::marker::Send,
        coyote_lab::Overlay: core::marker::Sync,
        coyote_lab::Overlay: core::marker::Unpin,
        coyote_lab::Overlay: core::panic::UnwindSafe,
        coyote_lab::Overlay: core::panic::RefUnwindSafe,
        coyote_lab::Overlay: core::clone::Clone,
        coyote_lab::Overlay: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Ghost) {
        match it {
            coyote_lab::Ghost {
                seat: p0,
                frame: p1,
                predicted: p2,
                corrected: p3,
                life: p4,
                ..
            } => {
                let _: &coyote_core::Seat = p0;
                let _: &u32 = p1;
                let _: &coyote_core::Vec3 = p2;
                let _: &coyote_core::Vec3 = p3;
                let _: &f32 = p4;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Ghost: core::marker::Send,
        coyote_lab::Ghost: core::marker::Sync,
        coyote_lab::Ghost: core::marker::Unpin,
        coyote_lab::Ghost: core::panic::UnwindSafe,
        coyote_lab::Ghost: core::panic::RefUnwindSafe,
        coyote_lab::Ghost: core::clone::Clone,
        coyote_lab::Ghost: core::marker::Copy,
        coyote_lab::Ghost: core::fmt::Debug,
        coyote_lab::Ghost: core::cmp::PartialEq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Practice) {
        match it {
            coyote_lab::Practice { .. } => {}
        }
    }
};
const _: () = {
    fn f(
        a0: &coyote_rollback::Venue,
        a1: coyote_core::Seat,
        a2: coyote_bot::Level,
        a3: coyote_lab::LinkFaults,
        a4: u64,
    ) -> core::result::Result<coyote_lab::Practice, coyote_lab::LabError> {
        <coyote_lab::Practice>::new(a0, a1, a2, a3, a4)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_lab::Practice,
        a1: core::time::Duration,
        a2: impl core::ops::FnMut(coyote_core::Seat, &coyote_core::State) -> coyote_core::Input,
    ) -> core::result::Result<(), coyote_lab::LabError> {
        <coyote_lab::Practice>::advance(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_lab::Practice,
        a1: coyote_lab::LinkFaults,
    ) -> core::result::Result<(), coyote_lab::LabError> {
        <coyote_lab::Practice>::set_faults(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Practice) -> coyote_lab::LinkFaults {
        <coyote_lab::Practice>::faults(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Practice) -> impl core::iter::ExactSizeIterator<Item = u8> {
        <coyote_lab::Practice>::rollback_depths(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Practice) -> &[coyote_lab::Ghost] {
        <coyote_lab::Practice>::ghosts(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Practice) -> &coyote_rollback::Match {
        <coyote_lab::Practice>::game(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Practice) -> &mut coyote_rollback::Match {
        <coyote_lab::Practice>::game_mut(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Practice: core::marker::Send,
        coyote_lab::Practice: core::marker::Unpin,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Scenario) {
        match it {
            coyote_lab::Scenario { setup: p0, frames: p1, script: p2, checksum: p3, .. } => {
                let _: &coyote_core::MatchSetup = p0;
                let _: &u32 = p1;
                let _: &coyote_lab::Script = p2;
                let _: &core::option::Option<coyote_core::Checksum> = p3;
            }
        }
    }
};
const _: () = {
    fn f(
        a0: &coyote_rollback::Venue,
        a1: &[coyote_core::Inputs],
    ) -> core::result::Result<alloc::string::String, coyote_lab::LabError> {
        <coyote_lab::Scenario>::export(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_content::Document,
        a1: &coyote_content::Content,
    ) -> core::result::Result<coyote_lab::Scenario, coyote_content::ContentError> {
        <coyote_lab::Scenario>::read(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Scenario) -> coyote_rollback::Venue {
        <coyote_lab::Scenario>::venue(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Scenario: core::marker::Send,
        coyote_lab::Scenario: core::marker::Sync,
        coyote_lab::Scenario: core::marker::Unpin,
        coyote_lab::Scenario: core::panic::UnwindSafe,
        coyote_lab::Scenario: core::panic::RefUnwindSafe,
        coyote_lab::Scenario: core::clone::Clone,
        coyote_lab::Scenario: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Script) {
        match it {
            coyote_lab::Script { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Script, a1: u32) -> coyote_core::Inputs {
        <coyote_lab::Script>::inputs(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Script, a1: coyote_core::Seat, a2: u32) -> coyote_core::Input {
        <coyote_lab::Script>::input(a0, a1, a2)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Script: core::marker::Send,
        coyote_lab::Script: core::marker::Sync,
        coyote_lab::Script: core::marker::Unpin,
        coyote_lab::Script: core::panic::UnwindSafe,
        coyote_lab::Script: core::panic::RefUnwindSafe,
        coyote_lab::Script: core::clone::Clone,
        coyote_lab::Script: core::fmt::Debug,
        coyote_lab::Script: core::default::Default,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Soak) {
        match it {
            coyote_lab::Soak { frames: p0, plant_desync: p1, planted_field: p2, .. } => {
                let _: &u32 = p0;
                let _: &core::option::Option<u32> = p1;
                let _: &core::option::Option<coyote_core::Field> = p2;
            }
        }
    }
};
const _: () = {
    fn f(a0: u32) -> coyote_lab::Soak {
        <coyote_lab::Soak>::of(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Soak: core::marker::Send,
        coyote_lab::Soak: core::marker::Sync,
        coyote_lab::Soak: core::marker::Unpin,
        coyote_lab::Soak: core::panic::UnwindSafe,
        coyote_lab::Soak: core::panic::RefUnwindSafe,
        coyote_lab::Soak: core::clone::Clone,
        coyote_lab::Soak: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(
        a0: &coyote_rollback::Venue,
        a1: coyote_lab::Soak,
        a2: u8,
        a3: impl core::ops::FnMut(coyote_core::Seat, &coyote_core::State) -> coyote_core::Input,
    ) -> core::result::Result<coyote_rollback::Summary, coyote_lab::LabError> {
        coyote_lab::synctest(a0, a1, a2, a3)
    }
};
const _: () = {
    fn f(it: &coyote_lab::Timeline) {
        match it {
            coyote_lab::Timeline { .. } => {}
        }
    }
};
const _: () = {
    fn f(
        a0: coyote_rollback::Venue,
        a1: alloc::vec::Vec<coyote_core::Inputs>,
    ) -> coyote_lab::Timeline {
        <coyote_lab::Timeline>::new(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Timeline) -> u32 {
        <coyote_lab::Timeline>::built(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Timeline) -> u32 {
        <coyote_lab::Timeline>::frames(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Timeline, a1: u32) -> bool {
        <coyote_lab::Timeline>::build(a0, a1)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Timeline, a1: u32) -> coyote_core::State {
        <coyote_lab::Timeline>::state_at(a0, a1)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Timeline, a1: u32) -> coyote_lab::Overlay {
        <coyote_lab::Timeline>::overlay_at(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_lab::Timeline,
        a1: u32,
        a2: coyote_core::Seat,
    ) -> core::result::Result<coyote_lab::Training, coyote_lab::LabError> {
        <coyote_lab::Timeline>::take_over(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &coyote_lab::Timeline,
        a1: u32,
    ) -> core::result::Result<alloc::string::String, coyote_lab::LabError> {
        <coyote_lab::Timeline>::export(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Timeline: core::marker::Send,
        coyote_lab::Timeline: core::marker::Sync,
        coyote_lab::Timeline: core::marker::Unpin,
    {
    }
};
const _: () = {
    fn f<'a>(it: &coyote_lab::TraceLine<'a>) {
        match it {
            coyote_lab::TraceLine { .. } => {}
        }
    }
};
const _: () = {
    fn f<'a>(
        a0: &'a coyote_core::MatchSetup,
        a1: &'a coyote_core::State,
        a2: &'a [coyote_core::Event],
    ) -> coyote_lab::TraceLine<'a> {
        <coyote_lab::TraceLine<'a>>::new(a0, a1, a2)
    }
};
const _: () = {
    fn f()
    where
        for<'a> coyote_lab::TraceLine<'a>: core::marker::Send,
        for<'a> coyote_lab::TraceLine<'a>: core::marker::Sync,
        for<'a> coyote_lab::TraceLine<'a>: core::marker::Unpin,
        for<'a> coyote_lab::TraceLine<'a>: core::panic::UnwindSafe,
        for<'a> coyote_lab::TraceLine<'a>: core::panic::RefUnwindSafe,
        for<'a> coyote_lab::TraceLine<'a>: core::clone::Clone,
        for<'a> coyote_lab::TraceLine<'a>: core::marker::Copy,
        coyote_lab::TraceLine<'static>: core::fmt::Display,
        coyote_lab::TraceLine<'static>: serde::ser::Serialize,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Cell) {
        match it {
            coyote_lab::Cell::Free {} => {}
            coyote_lab::Cell::Guard {} => {}
            coyote_lab::Cell::Startup {} => {}
            coyote_lab::Cell::Active {} => {}
            coyote_lab::Cell::Recovery {} => {}
            coyote_lab::Cell::Invulnerable {} => {}
            coyote_lab::Cell::Hitstop {} => {}
            coyote_lab::Cell::Stun {} => {}
            coyote_lab::Cell::GuardStun {} => {}
            coyote_lab::Cell::Out {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Cell: core::marker::Send,
        coyote_lab::Cell: core::marker::Sync,
        coyote_lab::Cell: core::marker::Unpin,
        coyote_lab::Cell: core::panic::UnwindSafe,
        coyote_lab::Cell: core::panic::RefUnwindSafe,
        coyote_lab::Cell: core::clone::Clone,
        coyote_lab::Cell: core::marker::Copy,
        coyote_lab::Cell: core::fmt::Debug,
        coyote_lab::Cell: core::cmp::PartialEq,
        coyote_lab::Cell: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Combo) {
        match it {
            coyote_lab::Combo { victim: p0, hits: p1, damage: p2, free_frames: p3, .. } => {
                let _: &coyote_core::Seat = p0;
                let _: &u16 = p1;
                let _: &u32 = p2;
                let _: &u16 = p3;
            }
        }
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Combo) -> bool {
        <coyote_lab::Combo>::is_escapable(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Combo: core::marker::Send,
        coyote_lab::Combo: core::marker::Sync,
        coyote_lab::Combo: core::marker::Unpin,
        coyote_lab::Combo: core::panic::UnwindSafe,
        coyote_lab::Combo: core::panic::RefUnwindSafe,
        coyote_lab::Combo: core::clone::Clone,
        coyote_lab::Combo: core::marker::Copy,
        coyote_lab::Combo: core::fmt::Debug,
        coyote_lab::Combo: core::cmp::PartialEq,
        coyote_lab::Combo: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Dummy) {
        match it {
            coyote_lab::Dummy::Stand {} => {}
            coyote_lab::Dummy::Jump {} => {}
            coyote_lab::Dummy::Guard {} => {}
            coyote_lab::Dummy::Parry {} => {}
            coyote_lab::Dummy::Counter {} => {}
            coyote_lab::Dummy::GuardAndCounter {} => {}
            coyote_lab::Dummy::Playback {} => {}
            _ => {}
        }
    }
};
const _: &[coyote_lab::Dummy] = <coyote_lab::Dummy>::ALL;
const _: () = {
    const fn f(a0: coyote_lab::Dummy) -> &'static str {
        <coyote_lab::Dummy>::name(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Dummy: core::marker::Send,
        coyote_lab::Dummy: core::marker::Sync,
        coyote_lab::Dummy: core::marker::Unpin,
        coyote_lab::Dummy: core::panic::UnwindSafe,
        coyote_lab::Dummy: core::panic::RefUnwindSafe,
        coyote_lab::Dummy: core::clone::Clone,
        coyote_lab::Dummy: core::marker::Copy,
        coyote_lab::Dummy: core::fmt::Debug,
        coyote_lab::Dummy: core::default::Default,
        coyote_lab::Dummy: core::cmp::PartialEq,
        coyote_lab::Dummy: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Meter) {
        match it {
            coyote_lab::Meter {
                foe: p0,
                player_cells: p1,
                foe_cells: p2,
                advantage: p3,
                combo: p4,
                ..
            } => {
                let _: &core::option::Option<coyote_core::Seat> = p0;
                let _: &alloc::vec::Vec<coyote_lab::Cell> = p1;
                let _: &alloc::vec::Vec<coyote_lab::Cell> = p2;
                let _: &core::option::Option<i32> = p3;
                let _: &core::option::Option<coyote_lab::Combo> = p4;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Meter: core::marker::Send,
        coyote_lab::Meter: core::marker::Sync,
        coyote_lab::Meter: core::marker::Unpin,
        coyote_lab::Meter: core::panic::UnwindSafe,
        coyote_lab::Meter: core::panic::RefUnwindSafe,
        coyote_lab::Meter: core::clone::Clone,
        coyote_lab::Meter: core::fmt::Debug,
        coyote_lab::Meter: core::cmp::PartialEq,
        coyote_lab::Meter: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Training) {
        match it {
            coyote_lab::Training { .. } => {}
        }
    }
};
const _: () = {
    fn f(
        a0: &coyote_rollback::Venue,
        a1: coyote_core::Seat,
    ) -> core::result::Result<coyote_lab::Training, coyote_lab::LabError> {
        <coyote_lab::Training>::new(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: coyote_rollback::Venue,
        a1: coyote_core::State,
        a2: coyote_core::Seat,
        a3: &[coyote_core::Inputs],
    ) -> core::result::Result<coyote_lab::Training, coyote_lab::LabError> {
        <coyote_lab::Training>::take_over(a0, a1, a2, a3)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_lab::Training,
        a1: core::time::Duration,
        a2: impl core::ops::FnMut(coyote_core::Seat, &coyote_core::State) -> coyote_core::Input,
    ) -> core::result::Result<(), coyote_lab::LabError> {
        <coyote_lab::Training>::advance(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_lab::Training,
        a1: coyote_core::Input,
    ) -> core::result::Result<(), coyote_lab::LabError> {
        <coyote_lab::Training>::step_forward(a0, a1)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Training) -> core::result::Result<bool, coyote_lab::LabError> {
        <coyote_lab::Training>::step_back(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Training, a1: bool) {
        <coyote_lab::Training>::set_paused(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Training) -> bool {
        <coyote_lab::Training>::is_paused(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Training, a1: f64) {
        <coyote_lab::Training>::set_speed(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Training) -> f64 {
        <coyote_lab::Training>::speed(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Training) {
        <coyote_lab::Training>::save(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Training) -> core::result::Result<(), coyote_lab::LabError> {
        <coyote_lab::Training>::restore(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Training) -> core::result::Result<(), coyote_lab::LabError> {
        <coyote_lab::Training>::reset(a0)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_lab::Training,
        a1: &coyote_rollback::Venue,
    ) -> core::result::Result<(), coyote_lab::LabError> {
        <coyote_lab::Training>::reload(a0, a1)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Training, a1: coyote_lab::Dummy) {
        <coyote_lab::Training>::set_dummy(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Training) -> coyote_lab::Dummy {
        <coyote_lab::Training>::dummy(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Training) -> bool {
        <coyote_lab::Training>::is_following(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Training) {
        <coyote_lab::Training>::stop_following(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Training) -> core::result::Result<(), coyote_lab::LabError> {
        <coyote_lab::Training>::start_recording(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Training) {
        <coyote_lab::Training>::stop_recording(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Training) -> bool {
        <coyote_lab::Training>::is_recording(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Training) -> coyote_core::Seat {
        <coyote_lab::Training>::player(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Training) -> &coyote_rollback::Match {
        <coyote_lab::Training>::game(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::Training) -> &mut coyote_rollback::Match {
        <coyote_lab::Training>::game_mut(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Training) -> f32 {
        <coyote_lab::Training>::share_of_tick(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Training) -> &coyote_lab::Overlay {
        <coyote_lab::Training>::overlay(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Training) -> &[coyote_lab::Verdict] {
        <coyote_lab::Training>::verdicts(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::Training, a1: usize) -> coyote_lab::Meter {
        <coyote_lab::Training>::meter(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_lab::Training,
        a1: coyote_core::Seat,
    ) -> impl core::iter::Iterator<Item = (coyote_core::Input, usize)> {
        <coyote_lab::Training>::input_history(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_lab::Training,
    ) -> core::result::Result<alloc::string::String, coyote_lab::LabError> {
        <coyote_lab::Training>::export(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Training: core::marker::Send,
        coyote_lab::Training: core::marker::Sync,
        coyote_lab::Training: core::marker::Unpin,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::Verdict) {
        match it {
            coyote_lab::Verdict {
                frame: p0,
                seat: p1,
                target: p2,
                with: p3,
                reason: p4,
                text: p5,
                ..
            } => {
                let _: &u32 = p0;
                let _: &coyote_core::Seat = p1;
                let _: &core::option::Option<coyote_core::Seat> = p2;
                let _: &core::option::Option<coyote_core::data::MoveId> = p3;
                let _: &coyote_core::Reason = p4;
                let _: &alloc::string::String = p5;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::Verdict: core::marker::Send,
        coyote_lab::Verdict: core::marker::Sync,
        coyote_lab::Verdict: core::marker::Unpin,
        coyote_lab::Verdict: core::panic::UnwindSafe,
        coyote_lab::Verdict: core::panic::RefUnwindSafe,
        coyote_lab::Verdict: core::clone::Clone,
        coyote_lab::Verdict: core::fmt::Debug,
        coyote_lab::Verdict: core::cmp::PartialEq,
        coyote_lab::Verdict: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::VerdictFeed) {
        match it {
            coyote_lab::VerdictFeed { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &mut coyote_lab::VerdictFeed, a1: &coyote_lab::Overlay) {
        <coyote_lab::VerdictFeed>::follow(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_lab::VerdictFeed) -> &[coyote_lab::Verdict] {
        <coyote_lab::VerdictFeed>::verdicts(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::VerdictFeed: core::marker::Send,
        coyote_lab::VerdictFeed: core::marker::Sync,
        coyote_lab::VerdictFeed: core::marker::Unpin,
        coyote_lab::VerdictFeed: core::panic::UnwindSafe,
        coyote_lab::VerdictFeed: core::panic::RefUnwindSafe,
        coyote_lab::VerdictFeed: core::clone::Clone,
        coyote_lab::VerdictFeed: core::fmt::Debug,
        coyote_lab::VerdictFeed: core::default::Default,
    {
    }
};
const _: () = {
    fn f(it: &coyote_lab::LabError) {
        match it {
            coyote_lab::LabError::Content { 0: p0 } => {
                let _: &coyote_content::ContentError = p0;
            }
            coyote_lab::LabError::Rules { 0: p0 } => {
                let _: &coyote_core::data::Problem = p0;
            }
            coyote_lab::LabError::Match { 0: p0 } => {
                let _: &coyote_rollback::MatchError = p0;
            }
            coyote_lab::LabError::Stuck { 0: p0 } => {
                let _: &u32 = p0;
            }
            coyote_lab::LabError::Unfit { 0: p0 } => {
                let _: &alloc::string::String = p0;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_lab::LabError: core::marker::Send,
        coyote_lab::LabError: core::marker::Sync,
        coyote_lab::LabError: core::marker::Unpin,
        coyote_lab::LabError: core::panic::UnwindSafe,
        coyote_lab::LabError: core::panic::RefUnwindSafe,
        coyote_lab::LabError: core::clone::Clone,
        coyote_lab::LabError: core::fmt::Debug,
        coyote_lab::LabError: core::error::Error,
        coyote_lab::LabError: core::fmt::Display,
        coyote_lab::LabError: core::convert::From<coyote_content::ContentError>,
        coyote_lab::LabError: core::convert::From<coyote_core::data::Problem>,
        coyote_lab::LabError: core::convert::From<coyote_rollback::MatchError>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_net::NetError) {
        match it {
            coyote_net::NetError::Unreachable { server: p0, cause: p1, .. } => {
                let _: &alloc::string::String = p0;
                let _: &alloc::string::String = p1;
            }
            coyote_net::NetError::Lost { 0: p0 } => {
                let _: &alloc::string::String = p0;
            }
            coyote_net::NetError::OtherVersion {} => {}
            coyote_net::NetError::BadSetup { 0: p0 } => {
                let _: &alloc::string::String = p0;
            }
            coyote_net::NetError::Match { 0: p0 } => {
                let _: &coyote_rollback::MatchError = p0;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_net::NetError: core::marker::Send,
        coyote_net::NetError: core::marker::Sync,
        coyote_net::NetError: core::marker::Unpin,
        coyote_net::NetError: core::panic::UnwindSafe,
        coyote_net::NetError: core::panic::RefUnwindSafe,
        coyote_net::NetError: core::clone::Clone,
        coyote_net::NetError: core::fmt::Debug,
        coyote_net::NetError: core::cmp::PartialEq,
        coyote_net::NetError: core::cmp::Eq,
        coyote_net::NetError: core::error::Error,
        coyote_net::NetError: core::fmt::Display,
        coyote_net::NetError: core::convert::From<coyote_rollback::MatchError>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_net::Link) {
        match it {
            coyote_net::Link { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &str) -> core::result::Result<coyote_net::Link, coyote_net::LinkError> {
        <coyote_net::Link>::new_room(a0)
    }
};
const _: () = {
    fn f(a0: &str, a1: &str) -> core::result::Result<coyote_net::Link, coyote_net::LinkError> {
        <coyote_net::Link>::in_room(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_net::Link) -> &str {
        <coyote_net::Link>::room(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_net::Link: core::marker::Send,
        coyote_net::Link: core::marker::Sync,
        coyote_net::Link: core::marker::Unpin,
        coyote_net::Link: core::panic::UnwindSafe,
        coyote_net::Link: core::panic::RefUnwindSafe,
        coyote_net::Link: core::clone::Clone,
        coyote_net::Link: core::fmt::Debug,
        coyote_net::Link: core::cmp::PartialEq,
        coyote_net::Link: core::cmp::Eq,
        coyote_net::Link: core::str::FromStr,
        coyote_net::Link: core::fmt::Display,
    {
    }
};
const _: () = {
    fn f(it: &coyote_net::LinkError) {
        match it {
            coyote_net::LinkError::Address { 0: p0 } => {
                let _: &alloc::string::String = p0;
            }
            coyote_net::LinkError::Scheme {} => {}
            coyote_net::LinkError::NoRoom {} => {}
            coyote_net::LinkError::BadRoom {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_net::LinkError: core::marker::Send,
        coyote_net::LinkError: core::marker::Sync,
        coyote_net::LinkError: core::marker::Unpin,
        coyote_net::LinkError: core::panic::UnwindSafe,
        coyote_net::LinkError: core::panic::RefUnwindSafe,
        coyote_net::LinkError: core::clone::Clone,
        coyote_net::LinkError: core::fmt::Debug,
        coyote_net::LinkError: core::cmp::PartialEq,
        coyote_net::LinkError: core::cmp::Eq,
        coyote_net::LinkError: core::error::Error,
        coyote_net::LinkError: core::fmt::Display,
    {
    }
};
const _: () = {
    fn f(it: &coyote_net::Guest) {
        match it {
            coyote_net::Guest { fighter: p0, team: p1, .. } => {
                let _: &alloc::string::String = p0;
                let _: &core::option::Option<u8> = p1;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_net::Guest: core::marker::Send,
        coyote_net::Guest: core::marker::Sync,
        coyote_net::Guest: core::marker::Unpin,
        coyote_net::Guest: core::panic::UnwindSafe,
        coyote_net::Guest: core::panic::RefUnwindSafe,
        coyote_net::Guest: core::clone::Clone,
        coyote_net::Guest: core::fmt::Debug,
        coyote_net::Guest: core::default::Default,
        coyote_net::Guest: core::cmp::PartialEq,
        coyote_net::Guest: core::cmp::Eq,
        coyote_net::Guest: serde::ser::Serialize,
        for<'de> coyote_net::Guest: serde::de::Deserialize<'de>,
    {
    }
};
const _: usize = coyote_net::MAX_NAME_LENGTH;
const _: () = {
    fn f(it: &coyote_net::Member) {
        match it {
            coyote_net::Member {
                profile: p0,
                terms: p1,
                is_me: p2,
                playing: p3,
                has_seat: p4,
                ..
            } => {
                let _: &coyote_net::Profile = p0;
                let _: &coyote_net::Terms = p1;
                let _: &bool = p2;
                let _: &bool = p3;
                let _: &bool = p4;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_net::Member: core::marker::Send,
        coyote_net::Member: core::marker::Sync,
        coyote_net::Member: core::marker::Unpin,
        coyote_net::Member: core::panic::UnwindSafe,
        coyote_net::Member: core::panic::RefUnwindSafe,
        coyote_net::Member: core::clone::Clone,
        coyote_net::Member: core::fmt::Debug,
        coyote_net::Member: core::cmp::PartialEq,
        coyote_net::Member: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_net::Profile) {
        match it {
            coyote_net::Profile {
                name: p0,
                fighter: p1,
                team: p2,
                ready: p3,
                guests: p4,
                spectates: p5,
                ..
            } => {
                let _: &alloc::string::String = p0;
                let _: &alloc::string::String = p1;
                let _: &core::option::Option<u8> = p2;
                let _: &bool = p3;
                let _: &alloc::vec::Vec<coyote_net::Guest> = p4;
                let _: &bool = p5;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_net::Profile: core::marker::Send,
        coyote_net::Profile: core::marker::Sync,
        coyote_net::Profile: core::marker::Unpin,
        coyote_net::Profile: core::panic::UnwindSafe,
        coyote_net::Profile: core::panic::RefUnwindSafe,
        coyote_net::Profile: core::clone::Clone,
        coyote_net::Profile: core::fmt::Debug,
        coyote_net::Profile: core::default::Default,
        coyote_net::Profile: core::cmp::PartialEq,
        coyote_net::Profile: core::cmp::Eq,
        coyote_net::Profile: serde::ser::Serialize,
        for<'de> coyote_net::Profile: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_net::Terms) {
        match it {
            coyote_net::Terms { players: p0, arena: p1, frames: p2, round_frames: p3, .. } => {
                let _: &u8 = p0;
                let _: &core::option::Option<alloc::string::String> = p1;
                let _: &core::option::Option<u32> = p2;
                let _: &core::option::Option<u16> = p3;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_net::Terms: core::marker::Send,
        coyote_net::Terms: core::marker::Sync,
        coyote_net::Terms: core::marker::Unpin,
        coyote_net::Terms: core::panic::UnwindSafe,
        coyote_net::Terms: core::panic::RefUnwindSafe,
        coyote_net::Terms: core::clone::Clone,
        coyote_net::Terms: core::fmt::Debug,
        coyote_net::Terms: core::default::Default,
        coyote_net::Terms: core::cmp::PartialEq,
        coyote_net::Terms: core::cmp::Eq,
        coyote_net::Terms: serde::ser::Serialize,
        for<'de> coyote_net::Terms: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(a0: &str) -> alloc::string::String {
        coyote_net::clean_name(a0)
    }
};
const _: () = {
    fn f(it: &coyote_net::Outcome) {
        match it {
            coyote_net::Outcome {
                summary: p0,
                links: p1,
                seats: p2,
                stalled_percent: p3,
                sent_bytes_per_second: p4,
                leavers: p5,
                rejoins: p6,
                ..
            } => {
                let _: &coyote_rollback::Summary = p0;
                let _: &alloc::vec::Vec<coyote_net::Route> = p1;
                let _: &alloc::vec::Vec<coyote_core::Seat> = p2;
                let _: &f64 = p3;
                let _: &u64 = p4;
                let _: &u32 = p5;
                let _: &u32 = p6;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_net::Outcome: core::marker::Send,
        coyote_net::Outcome: core::marker::Sync,
        coyote_net::Outcome: core::marker::Unpin,
        coyote_net::Outcome: core::panic::UnwindSafe,
        coyote_net::Outcome: core::panic::RefUnwindSafe,
        coyote_net::Outcome: core::clone::Clone,
        coyote_net::Outcome: core::fmt::Debug,
        coyote_net::Outcome: serde::ser::Serialize,
    {
    }
};
const _: () = {
    fn f(it: &coyote_net::JoinOptions) {
        match it {
            coyote_net::JoinOptions { key: p0, relay_only: p1, .. } => {
                let _: &alloc::string::String = p0;
                let _: &bool = p1;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_net::JoinOptions: core::marker::Send,
        coyote_net::JoinOptions: core::marker::Sync,
        coyote_net::JoinOptions: core::marker::Unpin,
        coyote_net::JoinOptions: core::panic::UnwindSafe,
        coyote_net::JoinOptions: core::panic::RefUnwindSafe,
        coyote_net::JoinOptions: core::clone::Clone,
        coyote_net::JoinOptions: core::fmt::Debug,
        coyote_net::JoinOptions: core::default::Default,
    {
    }
};
const _: () = {
    fn f(it: &coyote_net::Room) {
        match it {
            coyote_net::Room { .. } => {}
        }
    }
};
const _: () = {
    fn f(
        a0: coyote_net::Link,
        a1: coyote_content::Content,
        a2: &coyote_net::JoinOptions,
    ) -> coyote_net::Room {
        <coyote_net::Room>::join(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_net::Room,
        a1: core::time::Duration,
        a2: impl core::ops::FnMut(
            coyote_core::Seat,
            &coyote_core::State,
            &coyote_rollback::Venue,
        ) -> coyote_core::Input,
    ) {
        <coyote_net::Room>::update(a0, a1, a2)
    }
};
const _: () = {
    fn f(a0: &coyote_net::Room) -> coyote_net::RoomStatus {
        <coyote_net::Room>::status(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_net::Room) -> &coyote_net::Link {
        <coyote_net::Room>::link(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_net::Room) -> core::option::Option<&str> {
        <coyote_net::Room>::server_loss(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_net::Room) -> alloc::vec::Vec<coyote_net::Member> {
        <coyote_net::Room>::members(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_net::Room) -> &mut coyote_net::Profile {
        <coyote_net::Room>::profile_mut(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_net::Room) -> &mut coyote_net::Terms {
        <coyote_net::Room>::terms_mut(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_net::Room, a1: core::option::Option<u8>) {
        <coyote_net::Room>::set_delay(a0, a1)
    }
};
const _: () = {
    fn f(a0: &mut coyote_net::Room, a1: bool) {
        <coyote_net::Room>::set_watching(a0, a1)
    }
};
const _: () = {
    fn f(a0: &mut coyote_net::Room) -> core::option::Option<&mut coyote_rollback::Match> {
        <coyote_net::Room>::game_mut(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_net::Room) -> alloc::vec::Vec<coyote_rollback::News> {
        <coyote_net::Room>::take_news(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_net::Room) -> &[alloc::string::String] {
        <coyote_net::Room>::player_names(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_net::Room) -> alloc::vec::Vec<coyote_core::Seat> {
        <coyote_net::Room>::own_seats(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_net::Room, a1: coyote_core::Seat) -> bool {
        <coyote_net::Room>::is_vacant(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &coyote_net::Room,
        a1: coyote_core::Seat,
    ) -> core::option::Option<(coyote_net::Route, core::time::Duration)> {
        <coyote_net::Room>::connection(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_net::Room,
    ) -> core::option::Option<core::result::Result<coyote_net::Outcome, coyote_net::NetError>> {
        <coyote_net::Room>::take_outcome(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_net::Room) -> bool {
        <coyote_net::Room>::is_flushed(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_net::Room: core::marker::Send,
        coyote_net::Room: core::marker::Sync,
        coyote_net::Room: core::marker::Unpin,
    {
    }
};
const _: () = {
    fn f(it: &coyote_net::RoomStatus) {
        match it {
            coyote_net::RoomStatus::Connecting {} => {}
            coyote_net::RoomStatus::Lobby {} => {}
            coyote_net::RoomStatus::Playing {} => {}
            coyote_net::RoomStatus::Watching {} => {}
            coyote_net::RoomStatus::Failed { 0: p0 } => {
                let _: &coyote_net::NetError = p0;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_net::RoomStatus: core::marker::Send,
        coyote_net::RoomStatus: core::marker::Sync,
        coyote_net::RoomStatus: core::marker::Unpin,
        coyote_net::RoomStatus: core::panic::UnwindSafe,
        coyote_net::RoomStatus: core::panic::RefUnwindSafe,
        coyote_net::RoomStatus: core::clone::Clone,
        coyote_net::RoomStatus: core::fmt::Debug,
        coyote_net::RoomStatus: core::cmp::PartialEq,
        coyote_net::RoomStatus: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_net::Route) {
        match it {
            coyote_net::Route::Direct {} => {}
            coyote_net::Route::Relay {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_net::Route: core::marker::Send,
        coyote_net::Route: core::marker::Sync,
        coyote_net::Route: core::marker::Unpin,
        coyote_net::Route: core::panic::UnwindSafe,
        coyote_net::Route: core::panic::RefUnwindSafe,
        coyote_net::Route: core::clone::Clone,
        coyote_net::Route: core::marker::Copy,
        coyote_net::Route: core::fmt::Debug,
        coyote_net::Route: core::cmp::PartialEq,
        coyote_net::Route: core::cmp::Eq,
        coyote_net::Route: serde::ser::Serialize,
    {
    }
};
const _: () = {
    fn f(it: &coyote_physics::AvianStage) {
        match it {
            coyote_physics::AvianStage { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &coyote_core::data::Arena) -> coyote_physics::AvianStage {
        <coyote_physics::AvianStage>::new(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_physics::AvianStage: core::marker::Send,
        coyote_physics::AvianStage: core::marker::Sync,
        coyote_physics::AvianStage: core::marker::Unpin,
        coyote_physics::AvianStage: coyote_core::Stage,
    {
    }
};
const _: () = {
    fn f(it: &coyote_protocol::Ice) {
        match it {
            coyote_protocol::Ice { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &coyote_protocol::Ice) -> &[alloc::string::String] {
        <coyote_protocol::Ice>::urls(a0)
    }
};
const _: () = {
    fn f(
        a0: &coyote_protocol::Ice,
    ) -> core::option::Option<&(alloc::string::String, alloc::string::String)> {
        <coyote_protocol::Ice>::login(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_protocol::Ice: core::marker::Send,
        coyote_protocol::Ice: core::marker::Sync,
        coyote_protocol::Ice: core::marker::Unpin,
        coyote_protocol::Ice: core::panic::UnwindSafe,
        coyote_protocol::Ice: core::panic::RefUnwindSafe,
        coyote_protocol::Ice: core::clone::Clone,
        coyote_protocol::Ice: core::fmt::Debug,
        coyote_protocol::Ice: core::default::Default,
        coyote_protocol::Ice: core::cmp::PartialEq,
        coyote_protocol::Ice: core::cmp::Eq,
        coyote_protocol::Ice: serde::ser::Serialize,
        for<'de> coyote_protocol::Ice: serde::de::Deserialize<'de>,
        coyote_protocol::Ice: core::convert::TryFrom<alloc::vec::Vec<alloc::string::String>>,
        alloc::vec::Vec<alloc::string::String>: core::convert::From<coyote_protocol::Ice>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_protocol::IceError) {
        match it {
            coyote_protocol::IceError::Malformed { 0: p0 } => {
                let _: &usize = p0;
            }
            coyote_protocol::IceError::TwoLogins {} => {}
            coyote_protocol::IceError::TooMany {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_protocol::IceError: core::marker::Send,
        coyote_protocol::IceError: core::marker::Sync,
        coyote_protocol::IceError: core::marker::Unpin,
        coyote_protocol::IceError: core::panic::UnwindSafe,
        coyote_protocol::IceError: core::panic::RefUnwindSafe,
        coyote_protocol::IceError: core::clone::Clone,
        coyote_protocol::IceError: core::fmt::Debug,
        coyote_protocol::IceError: core::cmp::PartialEq,
        coyote_protocol::IceError: core::cmp::Eq,
        coyote_protocol::IceError: core::error::Error,
        coyote_protocol::IceError: core::fmt::Display,
    {
    }
};
const _: () = {
    fn f() -> coyote_core::Checksum {
        coyote_replay::fingerprint()
    }
};
const _: () = {
    fn f(it: &coyote_replay::Ending) {
        match it {
            coyote_replay::Ending::Whole {} => {}
            coyote_replay::Ending::CutShort {} => {}
            coyote_replay::Ending::Damaged { byte: p0, .. } => {
                let _: &usize = p0;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_replay::Ending: core::marker::Send,
        coyote_replay::Ending: core::marker::Sync,
        coyote_replay::Ending: core::marker::Unpin,
        coyote_replay::Ending: core::panic::UnwindSafe,
        coyote_replay::Ending: core::panic::RefUnwindSafe,
        coyote_replay::Ending: core::clone::Clone,
        coyote_replay::Ending: core::marker::Copy,
        coyote_replay::Ending: core::fmt::Debug,
        coyote_replay::Ending: core::cmp::PartialEq,
        coyote_replay::Ending: core::cmp::Eq,
        coyote_replay::Ending: serde::ser::Serialize,
    {
    }
};
const _: () = {
    fn f(it: &coyote_replay::Highlight) {
        match it {
            coyote_replay::Highlight { frame: p0, is_knockout: p1, .. } => {
                let _: &u32 = p0;
                let _: &bool = p1;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_replay::Highlight: core::marker::Send,
        coyote_replay::Highlight: core::marker::Sync,
        coyote_replay::Highlight: core::marker::Unpin,
        coyote_replay::Highlight: core::panic::UnwindSafe,
        coyote_replay::Highlight: core::panic::RefUnwindSafe,
        coyote_replay::Highlight: core::clone::Clone,
        coyote_replay::Highlight: core::marker::Copy,
        coyote_replay::Highlight: core::fmt::Debug,
        coyote_replay::Highlight: core::cmp::PartialEq,
        coyote_replay::Highlight: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_replay::Moment) {
        match it {
            coyote_replay::Moment { view: p0, events: p1, .. } => {
                let _: &coyote_core::view::View = p0;
                let _: &alloc::vec::Vec<coyote_core::Event> = p1;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_replay::Moment: core::marker::Send,
        coyote_replay::Moment: core::marker::Sync,
        coyote_replay::Moment: core::marker::Unpin,
        coyote_replay::Moment: core::panic::UnwindSafe,
        coyote_replay::Moment: core::panic::RefUnwindSafe,
        coyote_replay::Moment: core::clone::Clone,
        coyote_replay::Moment: core::fmt::Debug,
        coyote_replay::Moment: core::cmp::PartialEq,
        coyote_replay::Moment: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_replay::Replay) {
        match it {
            coyote_replay::Replay { .. } => {}
        }
    }
};
const _: () = {
    fn f(
        a0: &std::path::Path,
    ) -> core::result::Result<coyote_replay::Replay, coyote_replay::ReplayError> {
        <coyote_replay::Replay>::open(a0)
    }
};
const _: () = {
    fn f(a0: &[u8]) -> core::result::Result<coyote_replay::Replay, coyote_replay::ReplayError> {
        <coyote_replay::Replay>::read(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_replay::Replay, a1: u32) -> core::option::Option<coyote_replay::Moment> {
        <coyote_replay::Replay>::moment(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_replay::Replay) -> &coyote_rollback::Venue {
        <coyote_replay::Replay>::venue(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_replay::Replay) -> &[alloc::string::String] {
        <coyote_replay::Replay>::players(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_replay::Replay) -> &str {
        <coyote_replay::Replay>::version(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_replay::Replay) -> u32 {
        <coyote_replay::Replay>::frames(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_replay::Replay) -> coyote_core::Checksum {
        <coyote_replay::Replay>::checksum(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_replay::Replay) -> &[coyote_replay::Highlight] {
        <coyote_replay::Replay>::highlights(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_replay::Replay) -> coyote_replay::Ending {
        <coyote_replay::Replay>::ending(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_replay::Replay) -> core::option::Option<coyote_rollback::Desync> {
        <coyote_replay::Replay>::desync(a0)
    }
};
const _: () = {
    fn f(
        a0: &coyote_replay::Replay,
    ) -> core::result::Result<&[coyote_core::Inputs], coyote_replay::ReplayError> {
        <coyote_replay::Replay>::inputs(a0)
    }
};
const _: () = {
    fn f(
        a0: &coyote_replay::Replay,
    ) -> core::result::Result<coyote_rollback::Summary, coyote_replay::ReplayError> {
        <coyote_replay::Replay>::verify(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_replay::Replay: core::marker::Send,
        coyote_replay::Replay: core::marker::Unpin,
    {
    }
};
const _: () = {
    fn f<W: std::io::Write>(it: &coyote_replay::Recorder<W>) {
        match it {
            coyote_replay::Recorder { .. } => {}
        }
    }
};
const _: () = {
    fn f<W: std::io::Write>(
        a0: W,
        a1: &coyote_rollback::Venue,
        a2: &[alloc::string::String],
    ) -> std::io::Result<coyote_replay::Recorder<W>> {
        <coyote_replay::Recorder<W>>::new(a0, a1, a2)
    }
};
const _: () = {
    fn f<W: std::io::Write>(
        a0: &mut coyote_replay::Recorder<W>,
        a1: &[coyote_rollback::Frame],
    ) -> std::io::Result<()> {
        <coyote_replay::Recorder<W>>::record(a0, a1)
    }
};
const _: () = {
    fn f<W: std::io::Write>(a0: &coyote_replay::Recorder<W>) -> u32 {
        <coyote_replay::Recorder<W>>::frames(a0)
    }
};
const _: () = {
    fn f<W: std::io::Write>(a0: coyote_replay::Recorder<W>) -> std::io::Result<W> {
        <coyote_replay::Recorder<W>>::finish(a0)
    }
};
const _: () = {
    fn f<W: std::io::Write>(
        a0: W,
        a1: &coyote_rollback::Venue,
        a2: &[alloc::string::String],
        a3: &coyote_rollback::DesyncReport,
    ) -> std::io::Result<W> {
        coyote_replay::record_desync(a0, a1, a2, a3)
    }
};
const _: u32 = coyote_replay::FORMAT;
const _: &str = coyote_replay::EXTENSION;
const _: u32 = coyote_replay::MAX_FRAMES;
const _: usize = coyote_replay::MAX_BYTES;
const _: () = {
    fn f(it: &coyote_replay::ReplayError) {
        match it {
            coyote_replay::ReplayError::Unreadable { 0: p0 } => {
                let _: &alloc::string::String = p0;
            }
            coyote_replay::ReplayError::NotAReplay {} => {}
            coyote_replay::ReplayError::Format { 0: p0 } => {
                let _: &u32 = p0;
            }
            coyote_replay::ReplayError::TooLarge {} => {}
            coyote_replay::ReplayError::Setup { 0: p0 } => {
                let _: &alloc::string::String = p0;
            }
            coyote_replay::ReplayError::OtherRules {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_replay::ReplayError: core::marker::Send,
        coyote_replay::ReplayError: core::marker::Sync,
        coyote_replay::ReplayError: core::marker::Unpin,
        coyote_replay::ReplayError: core::panic::UnwindSafe,
        coyote_replay::ReplayError: core::panic::RefUnwindSafe,
        coyote_replay::ReplayError: core::clone::Clone,
        coyote_replay::ReplayError: core::fmt::Debug,
        coyote_replay::ReplayError: core::cmp::PartialEq,
        coyote_replay::ReplayError: core::cmp::Eq,
        coyote_replay::ReplayError: core::error::Error,
        coyote_replay::ReplayError: core::fmt::Display,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::Cue) {
        match it {
            coyote_rollback::Cue { id: p0, frame: p1, event: p2, .. } => {
                let _: &coyote_rollback::CueId = p0;
                let _: &u32 = p1;
                let _: &coyote_core::Event = p2;
            }
        }
    }
};
const _: () = {
    fn f(a0: u32, a1: coyote_core::Event) -> coyote_rollback::Cue {
        <coyote_rollback::Cue>::recorded(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::Cue: core::marker::Send,
        coyote_rollback::Cue: core::marker::Sync,
        coyote_rollback::Cue: core::marker::Unpin,
        coyote_rollback::Cue: core::panic::UnwindSafe,
        coyote_rollback::Cue: core::panic::RefUnwindSafe,
        coyote_rollback::Cue: core::clone::Clone,
        coyote_rollback::Cue: core::marker::Copy,
        coyote_rollback::Cue: core::fmt::Debug,
        coyote_rollback::Cue: core::cmp::PartialEq,
        coyote_rollback::Cue: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::CueChange) {
        match it {
            coyote_rollback::CueChange::Start { 0: p0 } => {
                let _: &coyote_rollback::Cue = p0;
            }
            coyote_rollback::CueChange::Retract { 0: p0 } => {
                let _: &coyote_rollback::CueId = p0;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::CueChange: core::marker::Send,
        coyote_rollback::CueChange: core::marker::Sync,
        coyote_rollback::CueChange: core::marker::Unpin,
        coyote_rollback::CueChange: core::panic::UnwindSafe,
        coyote_rollback::CueChange: core::panic::RefUnwindSafe,
        coyote_rollback::CueChange: core::clone::Clone,
        coyote_rollback::CueChange: core::marker::Copy,
        coyote_rollback::CueChange: core::fmt::Debug,
        coyote_rollback::CueChange: core::cmp::PartialEq,
        coyote_rollback::CueChange: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::CueId) {
        match it {
            coyote_rollback::CueId { .. } => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::CueId: core::marker::Send,
        coyote_rollback::CueId: core::marker::Sync,
        coyote_rollback::CueId: core::marker::Unpin,
        coyote_rollback::CueId: core::panic::UnwindSafe,
        coyote_rollback::CueId: core::panic::RefUnwindSafe,
        coyote_rollback::CueId: core::clone::Clone,
        coyote_rollback::CueId: core::marker::Copy,
        coyote_rollback::CueId: core::fmt::Debug,
        coyote_rollback::CueId: core::cmp::PartialEq,
        coyote_rollback::CueId: core::cmp::Eq,
        coyote_rollback::CueId: core::hash::Hash,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::Frame) {
        match it {
            coyote_rollback::Frame {
                number: p0,
                inputs: p1,
                state: p2,
                events: p3,
                resimulated_from: p4,
                ..
            } => {
                let _: &u32 = p0;
                let _: &coyote_core::Inputs = p1;
                let _: &coyote_core::State = p2;
                let _: &alloc::vec::Vec<coyote_core::Event> = p3;
                let _: &core::option::Option<u32> = p4;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::Frame: core::marker::Send,
        coyote_rollback::Frame: core::marker::Sync,
        coyote_rollback::Frame: core::marker::Unpin,
        coyote_rollback::Frame: core::panic::UnwindSafe,
        coyote_rollback::Frame: core::panic::RefUnwindSafe,
        coyote_rollback::Frame: core::clone::Clone,
        coyote_rollback::Frame: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::DesyncReport) {
        match it {
            coyote_rollback::DesyncReport { desync: p0, inputs: p1, states: p2, .. } => {
                let _: &coyote_rollback::Desync = p0;
                let _: &alloc::vec::Vec<coyote_core::Inputs> = p1;
                let _: &[coyote_core::State; 2] = p2;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::DesyncReport: core::marker::Send,
        coyote_rollback::DesyncReport: core::marker::Sync,
        coyote_rollback::DesyncReport: core::marker::Unpin,
        coyote_rollback::DesyncReport: core::panic::UnwindSafe,
        coyote_rollback::DesyncReport: core::panic::RefUnwindSafe,
        coyote_rollback::DesyncReport: core::clone::Clone,
        coyote_rollback::DesyncReport: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::Mesh) {
        match it {
            coyote_rollback::Mesh { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Mesh) -> core::option::Option<coyote_rollback::Peer> {
        <coyote_rollback::Mesh>::source(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Mesh) -> bool {
        <coyote_rollback::Mesh>::has_caught_up(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Mesh) -> bool {
        <coyote_rollback::Mesh>::is_starved(a0)
    }
};
const _: () = {
    fn f(
        a0: coyote_rollback::Venue,
        a1: coyote_rollback::MatchId,
        a2: &[coyote_rollback::Peer],
        a3: coyote_rollback::Peer,
    ) -> coyote_rollback::Mesh {
        <coyote_rollback::Mesh>::play(a0, a1, a2, a3)
    }
};
const _: () = {
    fn f(
        a0: coyote_rollback::Venue,
        a1: coyote_rollback::MatchId,
        a2: &[coyote_rollback::Peer],
        a3: coyote_rollback::Peer,
        a4: coyote_rollback::Peer,
    ) -> coyote_rollback::Mesh {
        <coyote_rollback::Mesh>::watch(a0, a1, a2, a3, a4)
    }
};
const _: () = {
    fn f(a0: coyote_rollback::Mesh, a1: core::option::Option<u32>) -> coyote_rollback::Mesh {
        <coyote_rollback::Mesh>::ending_at(a0, a1)
    }
};
const _: () = {
    fn f(a0: &mut coyote_rollback::Mesh, a1: u8) {
        <coyote_rollback::Mesh>::set_delay(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_rollback::Mesh,
        a1: core::time::Duration,
        a2: impl core::ops::FnMut(coyote_core::Seat, &coyote_core::State) -> coyote_core::Input,
    ) -> core::result::Result<(), coyote_rollback::MatchError> {
        <coyote_rollback::Mesh>::advance(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_rollback::Mesh,
        a1: impl core::ops::FnMut(coyote_core::Seat, &coyote_core::State) -> coyote_core::Input,
    ) -> core::result::Result<coyote_rollback::Tick, coyote_rollback::MatchError> {
        <coyote_rollback::Mesh>::tick(a0, a1)
    }
};
const _: () = {
    fn f(a0: &mut coyote_rollback::Mesh, a1: coyote_rollback::Peer, a2: &[u8]) -> bool {
        <coyote_rollback::Mesh>::receive(a0, a1, a2)
    }
};
const _: () = {
    fn f(a0: &mut coyote_rollback::Mesh, a1: coyote_rollback::Peer, a2: &[u8]) {
        <coyote_rollback::Mesh>::hear(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_rollback::Mesh,
    ) -> alloc::vec::Vec<(coyote_rollback::Peer, alloc::vec::Vec<u8>)> {
        <coyote_rollback::Mesh>::take_packets(a0)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_rollback::Mesh,
    ) -> alloc::vec::Vec<(coyote_rollback::Peer, alloc::vec::Vec<u8>)> {
        <coyote_rollback::Mesh>::take_notes(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_rollback::Mesh) -> alloc::vec::Vec<coyote_rollback::News> {
        <coyote_rollback::Mesh>::take_news(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_rollback::Mesh, a1: coyote_rollback::Peer) {
        <coyote_rollback::Mesh>::lose(a0, a1)
    }
};
const _: () = {
    fn f(a0: &mut coyote_rollback::Mesh, a1: coyote_rollback::Peer, a2: coyote_core::Seat) {
        <coyote_rollback::Mesh>::admit(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &coyote_rollback::Mesh,
        a1: coyote_core::Seat,
    ) -> core::option::Option<coyote_rollback::Peer> {
        <coyote_rollback::Mesh>::holder(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Mesh) -> bool {
        <coyote_rollback::Mesh>::is_warm(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Mesh) -> f64 {
        <coyote_rollback::Mesh>::stalled_percent(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Mesh) -> bool {
        <coyote_rollback::Mesh>::is_seated(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Mesh) -> alloc::collections::BTreeSet<coyote_rollback::Peer> {
        <coyote_rollback::Mesh>::others(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Mesh) -> &coyote_rollback::Match {
        <coyote_rollback::Mesh>::game(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_rollback::Mesh) -> &mut coyote_rollback::Match {
        <coyote_rollback::Mesh>::game_mut(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::Mesh: core::marker::Send,
        coyote_rollback::Mesh: core::marker::Sync,
        coyote_rollback::Mesh: core::marker::Unpin,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::News) {
        match it {
            coyote_rollback::News::Left { 0: p0 } => {
                let _: &coyote_core::Seat = p0;
            }
            coyote_rollback::News::Returned { 0: p0 } => {
                let _: &coyote_core::Seat = p0;
            }
            coyote_rollback::News::Desync { 0: p0 } => {
                let _: &alloc::boxed::Box<coyote_rollback::DesyncReport> = p0;
            }
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::News: core::marker::Send,
        coyote_rollback::News: core::marker::Sync,
        coyote_rollback::News: core::marker::Unpin,
        coyote_rollback::News: core::panic::UnwindSafe,
        coyote_rollback::News: core::panic::RefUnwindSafe,
        coyote_rollback::News: core::clone::Clone,
        coyote_rollback::News: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::MatchId) {
        match it {
            coyote_rollback::MatchId { 0: p0 } => {
                let _: &u16 = p0;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::MatchId: core::marker::Send,
        coyote_rollback::MatchId: core::marker::Sync,
        coyote_rollback::MatchId: core::marker::Unpin,
        coyote_rollback::MatchId: core::panic::UnwindSafe,
        coyote_rollback::MatchId: core::panic::RefUnwindSafe,
        coyote_rollback::MatchId: core::clone::Clone,
        coyote_rollback::MatchId: core::marker::Copy,
        coyote_rollback::MatchId: core::fmt::Debug,
        coyote_rollback::MatchId: core::cmp::PartialEq,
        coyote_rollback::MatchId: core::cmp::Eq,
        coyote_rollback::MatchId: serde::ser::Serialize,
        for<'de> coyote_rollback::MatchId: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::Peer) {
        match it {
            coyote_rollback::Peer { 0: p0 } => {
                let _: &u32 = p0;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::Peer: core::marker::Send,
        coyote_rollback::Peer: core::marker::Sync,
        coyote_rollback::Peer: core::marker::Unpin,
        coyote_rollback::Peer: core::panic::UnwindSafe,
        coyote_rollback::Peer: core::panic::RefUnwindSafe,
        coyote_rollback::Peer: core::clone::Clone,
        coyote_rollback::Peer: core::marker::Copy,
        coyote_rollback::Peer: core::fmt::Debug,
        coyote_rollback::Peer: core::cmp::PartialEq,
        coyote_rollback::Peer: core::cmp::Eq,
        coyote_rollback::Peer: core::cmp::PartialOrd,
        coyote_rollback::Peer: core::cmp::Ord,
        coyote_rollback::Peer: core::hash::Hash,
        coyote_rollback::Peer: serde::ser::Serialize,
        for<'de> coyote_rollback::Peer: serde::de::Deserialize<'de>,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::Match) {
        match it {
            coyote_rollback::Match { .. } => {}
        }
    }
};
const _: () = {
    fn f(
        a0: coyote_rollback::Venue,
    ) -> core::result::Result<coyote_rollback::Match, coyote_rollback::MatchError> {
        <coyote_rollback::Match>::local(a0)
    }
};
const _: () = {
    fn f(
        a0: coyote_rollback::Venue,
        a1: &[coyote_rollback::Owner],
        a2: coyote_rollback::MatchId,
    ) -> core::result::Result<coyote_rollback::Match, coyote_rollback::MatchError> {
        <coyote_rollback::Match>::online(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: coyote_rollback::Venue,
        a1: u8,
    ) -> core::result::Result<coyote_rollback::Match, coyote_rollback::MatchError> {
        <coyote_rollback::Match>::synctest(a0, a1)
    }
};
const _: () = {
    fn f(a0: coyote_rollback::Match, a1: coyote_core::State) -> coyote_rollback::Match {
        <coyote_rollback::Match>::starting_from(a0, a1)
    }
};
const _: () = {
    fn f(a0: coyote_rollback::Match, a1: core::option::Option<u32>) -> coyote_rollback::Match {
        <coyote_rollback::Match>::ending_at(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_rollback::Match,
        a1: impl core::ops::FnMut(u32, &mut coyote_core::State)
        + core::marker::Send
        + core::marker::Sync
        + 'static,
    ) {
        <coyote_rollback::Match>::tamper_with(a0, a1)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_rollback::Match,
        a1: core::time::Duration,
        a2: impl core::ops::FnMut(coyote_core::Seat, &coyote_core::State) -> coyote_core::Input,
    ) -> core::result::Result<(), coyote_rollback::MatchError> {
        <coyote_rollback::Match>::advance(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_rollback::Match,
        a1: impl core::ops::FnMut(coyote_core::Seat, &coyote_core::State) -> coyote_core::Input,
    ) -> core::result::Result<coyote_rollback::Tick, coyote_rollback::MatchError> {
        <coyote_rollback::Match>::tick(a0, a1)
    }
};
const _: () = {
    fn f(a0: &mut coyote_rollback::Match, a1: coyote_rollback::Peer, a2: &[u8]) -> bool {
        <coyote_rollback::Match>::receive(a0, a1, a2)
    }
};
const _: () = {
    fn f(
        a0: &mut coyote_rollback::Match,
    ) -> alloc::vec::Vec<(coyote_rollback::Peer, alloc::vec::Vec<u8>)> {
        <coyote_rollback::Match>::take_packets(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_rollback::Match) -> alloc::vec::Vec<coyote_rollback::Frame> {
        <coyote_rollback::Match>::take_final_frames(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_rollback::Match) -> alloc::vec::Vec<coyote_rollback::CueChange> {
        <coyote_rollback::Match>::take_cues(a0)
    }
};
const _: () = {
    fn f(a0: &mut coyote_rollback::Match) -> [coyote_core::Vec3; 4] {
        <coyote_rollback::Match>::take_corrections(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Match) -> &coyote_rollback::Venue {
        <coyote_rollback::Match>::venue(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Match) -> &coyote_core::State {
        <coyote_rollback::Match>::state(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Match) -> &coyote_core::State {
        <coyote_rollback::Match>::previous_state(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Match) -> f32 {
        <coyote_rollback::Match>::share_of_tick(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Match) -> bool {
        <coyote_rollback::Match>::is_connecting(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Match) -> bool {
        <coyote_rollback::Match>::is_over(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Match) -> &coyote_rollback::Summary {
        <coyote_rollback::Match>::summary(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::Match: core::marker::Send,
        coyote_rollback::Match: core::marker::Sync,
        coyote_rollback::Match: core::marker::Unpin,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::MatchError) {
        match it {
            coyote_rollback::MatchError::Desync { 0: p0 } => {
                let _: &coyote_rollback::Desync = p0;
            }
            coyote_rollback::MatchError::Refused { 0: p0 } => {
                let _: &alloc::string::String = p0;
            }
            coyote_rollback::MatchError::Dropped {} => {}
            coyote_rollback::MatchError::Deserted {} => {}
            coyote_rollback::MatchError::Stuck {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::MatchError: core::marker::Send,
        coyote_rollback::MatchError: core::marker::Sync,
        coyote_rollback::MatchError: core::marker::Unpin,
        coyote_rollback::MatchError: core::panic::UnwindSafe,
        coyote_rollback::MatchError: core::panic::RefUnwindSafe,
        coyote_rollback::MatchError: core::clone::Clone,
        coyote_rollback::MatchError: core::fmt::Debug,
        coyote_rollback::MatchError: core::cmp::PartialEq,
        coyote_rollback::MatchError: core::cmp::Eq,
        coyote_rollback::MatchError: core::error::Error,
        coyote_rollback::MatchError: core::fmt::Display,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::Owner) {
        match it {
            coyote_rollback::Owner::Local {} => {}
            coyote_rollback::Owner::Remote { 0: p0 } => {
                let _: &coyote_rollback::Peer = p0;
            }
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::Owner: core::marker::Send,
        coyote_rollback::Owner: core::marker::Sync,
        coyote_rollback::Owner: core::marker::Unpin,
        coyote_rollback::Owner: core::panic::UnwindSafe,
        coyote_rollback::Owner: core::panic::RefUnwindSafe,
        coyote_rollback::Owner: core::clone::Clone,
        coyote_rollback::Owner: core::marker::Copy,
        coyote_rollback::Owner: core::fmt::Debug,
        coyote_rollback::Owner: core::cmp::PartialEq,
        coyote_rollback::Owner: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::Tick) {
        match it {
            coyote_rollback::Tick::Connecting {} => {}
            coyote_rollback::Tick::Advanced {} => {}
            coyote_rollback::Tick::Stalled {} => {}
            _ => {}
        }
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::Tick: core::marker::Send,
        coyote_rollback::Tick: core::marker::Sync,
        coyote_rollback::Tick: core::marker::Unpin,
        coyote_rollback::Tick: core::panic::UnwindSafe,
        coyote_rollback::Tick: core::panic::RefUnwindSafe,
        coyote_rollback::Tick: core::clone::Clone,
        coyote_rollback::Tick: core::marker::Copy,
        coyote_rollback::Tick: core::fmt::Debug,
        coyote_rollback::Tick: core::cmp::PartialEq,
        coyote_rollback::Tick: core::cmp::Eq,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::Desync) {
        match it {
            coyote_rollback::Desync { frame: p0, field: p1, .. } => {
                let _: &u32 = p0;
                let _: &alloc::string::String = p1;
            }
        }
    }
};
const _: () = {
    fn f(a0: u32, a1: impl core::fmt::Display) -> coyote_rollback::Desync {
        <coyote_rollback::Desync>::new(a0, a1)
    }
};
const _: () = {
    fn f(a0: u32) -> coyote_rollback::Desync {
        <coyote_rollback::Desync>::in_checksum(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::Desync: core::marker::Send,
        coyote_rollback::Desync: core::marker::Sync,
        coyote_rollback::Desync: core::marker::Unpin,
        coyote_rollback::Desync: core::panic::UnwindSafe,
        coyote_rollback::Desync: core::panic::RefUnwindSafe,
        coyote_rollback::Desync: core::clone::Clone,
        coyote_rollback::Desync: core::fmt::Debug,
        coyote_rollback::Desync: core::cmp::PartialEq,
        coyote_rollback::Desync: core::cmp::Eq,
        coyote_rollback::Desync: serde::ser::Serialize,
        coyote_rollback::Desync: core::fmt::Display,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::Summary) {
        match it {
            coyote_rollback::Summary {
                frames: p0,
                checksum: p1,
                desyncs: p2,
                rollbacks: p3,
                hits: p4,
                multi_hits: p5,
                buffered_jumps: p6,
                coyote_jumps: p7,
                resimulated_multi_hits: p8,
                resimulated_buffered_jumps: p9,
                desync: p10,
                ..
            } => {
                let _: &u32 = p0;
                let _: &coyote_core::Checksum = p1;
                let _: &u32 = p2;
                let _: &u32 = p3;
                let _: &u32 = p4;
                let _: &u32 = p5;
                let _: &u32 = p6;
                let _: &u32 = p7;
                let _: &u32 = p8;
                let _: &u32 = p9;
                let _: &core::option::Option<coyote_rollback::Desync> = p10;
            }
        }
    }
};
const _: () = {
    fn f(a0: &mut coyote_rollback::Summary, a1: coyote_rollback::Desync) {
        <coyote_rollback::Summary>::record_desync(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::Summary: core::marker::Send,
        coyote_rollback::Summary: core::marker::Sync,
        coyote_rollback::Summary: core::marker::Unpin,
        coyote_rollback::Summary: core::panic::UnwindSafe,
        coyote_rollback::Summary: core::panic::RefUnwindSafe,
        coyote_rollback::Summary: core::clone::Clone,
        coyote_rollback::Summary: core::fmt::Debug,
        coyote_rollback::Summary: core::default::Default,
        coyote_rollback::Summary: core::cmp::PartialEq,
        coyote_rollback::Summary: core::cmp::Eq,
        coyote_rollback::Summary: serde::ser::Serialize,
        coyote_rollback::Summary: core::fmt::Display,
    {
    }
};
const _: () = {
    fn f(it: &coyote_rollback::Venue) {
        match it {
            coyote_rollback::Venue { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: coyote_core::MatchSetup) -> coyote_rollback::Venue {
        <coyote_rollback::Venue>::new(a0)
    }
};
const _: () = {
    fn f(
        a0: coyote_core::MatchSetup,
        a1: impl coyote_core::Stage + core::marker::Send + core::marker::Sync + 'static,
    ) -> coyote_rollback::Venue {
        <coyote_rollback::Venue>::with_stage(a0, a1)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Venue) -> &coyote_core::MatchSetup {
        <coyote_rollback::Venue>::setup(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Venue) -> &dyn coyote_core::Stage {
        <coyote_rollback::Venue>::stage(a0)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Venue) -> coyote_core::State {
        <coyote_rollback::Venue>::first_state(a0)
    }
};
const _: () = {
    fn f(
        a0: &coyote_rollback::Venue,
        a1: &mut coyote_core::State,
        a2: &coyote_core::Inputs,
        a3: &mut coyote_core::Events,
    ) {
        <coyote_rollback::Venue>::step(a0, a1, a2, a3)
    }
};
const _: () = {
    fn f(a0: &coyote_rollback::Venue, a1: &coyote_core::State) -> coyote_core::view::View {
        <coyote_rollback::Venue>::view(a0, a1)
    }
};
const _: () = {
    fn f()
    where
        coyote_rollback::Venue: core::marker::Send,
        coyote_rollback::Venue: core::marker::Sync,
        coyote_rollback::Venue: core::marker::Unpin,
        coyote_rollback::Venue: core::clone::Clone,
    {
    }
};
const _: u8 = coyote_rollback::INPUT_DELAY;
const _: u8 = coyote_rollback::MAX_INPUT_DELAY;
const _: u8 = coyote_rollback::PREDICTION_WINDOW;
use coyote_server::Ice as _;
use coyote_server::IceError as _;
const _: () = {
    fn f() -> core::option::Option<std::path::PathBuf> {
        coyote_server::find_web_folder()
    }
};
const _: () = {
    fn f(a0: &str) -> core::result::Result<std::path::PathBuf, alloc::string::String> {
        coyote_server::web_folder(a0)
    }
};
const _: u16 = coyote_server::DEFAULT_PORT;
const _: () = {
    fn f(it: &coyote_server::Server) {
        match it {
            coyote_server::Server { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: core::net::SocketAddr) -> std::io::Result<coyote_server::Server> {
        <coyote_server::Server>::bind(a0)
    }
};
const _: () = {
    fn f(
        a0: coyote_server::Server,
        a1: core::option::Option<std::path::PathBuf>,
    ) -> coyote_server::Server {
        <coyote_server::Server>::with_web(a0, a1)
    }
};
const _: () = {
    fn f(a0: coyote_server::Server, a1: coyote_protocol::Ice) -> coyote_server::Server {
        <coyote_server::Server>::with_ice(a0, a1)
    }
};
const _: () = {
    fn f(a0: coyote_server::Server) -> std::io::Result<coyote_server::RunningServer> {
        <coyote_server::Server>::spawn(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_server::Server: core::marker::Send,
        coyote_server::Server: core::marker::Sync,
        coyote_server::Server: core::marker::Unpin,
        coyote_server::Server: core::panic::UnwindSafe,
        coyote_server::Server: core::panic::RefUnwindSafe,
        coyote_server::Server: core::fmt::Debug,
    {
    }
};
const _: () = {
    fn f(it: &coyote_server::RunningServer) {
        match it {
            coyote_server::RunningServer { .. } => {}
        }
    }
};
const _: () = {
    fn f(a0: &coyote_server::RunningServer) -> alloc::vec::Vec<alloc::string::String> {
        <coyote_server::RunningServer>::origins(a0)
    }
};
const _: () = {
    fn f()
    where
        coyote_server::RunningServer: core::marker::Send,
        coyote_server::RunningServer: core::marker::Sync,
        coyote_server::RunningServer: core::marker::Unpin,
        coyote_server::RunningServer: core::fmt::Debug,
        coyote_server::RunningServer: core::ops::Drop,
    {
    }
};
