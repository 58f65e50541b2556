//! How fighters and arenas look and sound. None of it reaches the rules, their hash or a replay.
//!
//! `docs/looks.md` explains each field. Every limit is checked as a file is read.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// The most shapes in a place, counting every twin in every copy of every prop.
const MOST_SHAPES: usize = 2000;
/// How large a part of a figure may be, and how far off. Figures never fade, so a larger one could
/// hide the fight.
const FIGURE_REACH: f32 = 3.0;

/// How a fighter looks and sounds: `figures/NAME.ron`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FighterLook {
    format: u32,
    /// Of its head, limbs and tail.
    pub fur: Colour,
    /// How thick its limbs are, in metres.
    #[serde(deserialize_with = "number::<_, 1, 100>")]
    pub girth: f32,
    /// How long its ears are.
    #[serde(deserialize_with = "number::<_, 1, 100>")]
    pub ears: f32,
    /// Where its weapon's grip is at rest.
    #[serde(deserialize_with = "near")]
    pub grip: [f32; 3],
    /// And its tip.
    #[serde(deserialize_with = "near")]
    pub tip: [f32; 3],
    /// What it wears, from the neck.
    #[serde(default, deserialize_with = "worn")]
    pub head: Vec<Part>,
    /// Its body, from the hip.
    #[serde(deserialize_with = "worn")]
    pub torso: Vec<Part>,
    /// From the grip at 0 to the tip at 1, upward.
    #[serde(default, deserialize_with = "worn")]
    pub weapon: Vec<Part>,
    /// From its middle.
    #[serde(default, deserialize_with = "worn")]
    pub shield: Vec<Part>,
    /// What it has in place of the usual sounds.
    #[serde(default)]
    pub sounds: BTreeMap<Occasion, Noise>,
}

/// How an arena looks and sounds: `places/NAME.ron`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArenaLook {
    format: u32,
    /// From the top of the screen to the bottom.
    pub sky: [Colour; 3],
    /// The ground at height 0.
    pub floor: Colour,
    /// Higher ground.
    pub raised: Colour,
    /// What is too steep to stand on.
    pub wall: Colour,
    /// The rim of all ground.
    pub edge: Colour,
    /// The direct light.
    pub sun: Colour,
    /// Where that comes from.
    #[serde(deserialize_with = "point")]
    pub to_sun: [f32; 3],
    /// The light in the shade.
    pub ambient: Colour,
    /// What the solids are made of.
    pub surface: Surface,
    /// What stands in the distance.
    pub horizon: Horizon,
    /// Specks in the air.
    #[serde(default)]
    pub motes: Option<Motes>,
    /// Things that nobody collides with.
    #[serde(default, deserialize_with = "props")]
    pub props: Vec<Prop>,
    /// Its music.
    pub tune: Tune,
}

/// `"#rrggbb"`, or `"side"` for the colour of the fighter's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(Option<[u8; 3]>);

/// One simple shape.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// Its shape, upright.
    pub form: Form,
    /// Its middle.
    #[serde(default, deserialize_with = "point")]
    pub at: [f32; 3],
    /// Its extent along each axis, before it is turned.
    #[serde(deserialize_with = "size")]
    pub size: [f32; 3],
    /// Its colour.
    pub colour: Colour,
    /// Its turn about x, then y, then z.
    #[serde(default, deserialize_with = "point")]
    pub degrees: [f32; 3],
    /// Whether it has a twin on the other side of z = 0.
    #[serde(default)]
    pub mirrored: bool,
    /// Whether it is bright in the shade too. Only a prop's can be.
    #[serde(default)]
    pub glows: bool,
}

/// The shape of a [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Form {
    /// A box.
    Block,
    /// An ellipsoid.
    Ball,
    /// A cylinder.
    Rod,
    /// A cone.
    Spike,
}

/// A thing, and where its copies stand.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    /// From its foot.
    pub parts: Vec<Part>,
    /// Exact places.
    #[serde(default, deserialize_with = "points")]
    pub at: Vec<[f32; 3]>,
    /// How many are strewn over the ground.
    #[serde(default)]
    pub on_ground: u8,
    /// How many are strewn along its edges.
    #[serde(default)]
    pub on_edges: u8,
    /// How many stand on the crags around the arena.
    #[serde(default)]
    pub far_off: u8,
}

/// What solids are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Surface {
    /// Patchy ground over layers of rock.
    Earth,
    /// Flagstones over masonry.
    Slabs,
    /// Square sheets.
    Plates,
    /// Boards.
    Planks,
}

/// What stands in the distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Horizon {
    /// Flat-topped.
    Mesas,
    /// Pointed.
    Peaks,
    /// Round.
    Hills,
    /// Roofs and steeples.
    Towers,
    /// Sheds and stacks.
    Chimneys,
}

/// Specks in the air.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motes {
    /// Their colour.
    pub colour: Colour,
    /// In metres a second.
    #[serde(deserialize_with = "point")]
    pub drift: [f32; 3],
}

/// What the game makes an arena's music from.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tune {
    /// The pitch of its key note, in hertz.
    #[serde(deserialize_with = "number::<_, 11_000, 44_000>")]
    pub key: f32,
    /// Beats a minute.
    #[serde(deserialize_with = "number::<_, 8_000, 18_000>")]
    pub tempo: f32,
    /// Whether it is in a minor key.
    #[serde(default)]
    pub minor: bool,
    /// Each gives other chords and another melody.
    #[serde(default)]
    pub seed: u32,
}

/// When a figure makes a sound of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Occasion {
    /// It jumps.
    Jump,
    /// It starts a move.
    Attack,
    /// It hurts someone.
    Hit,
    /// It is knocked out.
    Out,
}

/// Layers that sound together.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Noise {
    /// Four at most.
    #[serde(deserialize_with = "few::<_, _, 4>")]
    pub layers: Vec<Layer>,
}

/// A tone or a hiss that slides and dies away.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    /// Whether it is noise, whose pitch is where the treble is cut.
    #[serde(default)]
    pub hiss: bool,
    /// Its pitch at the start, in hertz.
    #[serde(deserialize_with = "number::<_, 2_000, 1_200_000>")]
    pub from: f32,
    /// And at the end.
    #[serde(deserialize_with = "number::<_, 2_000, 1_200_000>")]
    pub to: f32,
    /// How long it lasts.
    #[serde(deserialize_with = "number::<_, 1, 140>")]
    pub seconds: f32,
    /// From 0 to 1.
    #[serde(deserialize_with = "number::<_, 0, 100>")]
    pub loudness: f32,
}

impl Colour {
    /// Its red, green and blue in sRGB, unless it is the side's.
    pub fn rgb(self) -> Option<[u8; 3]> {
        self.0
    }
}

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits =
            text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(u32::to_be_bytes) {
            Some([_, rgb @ ..]) => Ok(Self(Some(rgb))),
            None if text == "side" => Ok(Self(None)),
            None => Err("is no colour; write it like \"#ffb340\", or \"side\""),
        }
    }
}

fn within<E: Error>(number: f32, least: f32, most: f32) -> Result<(), E> {
    let complaint = || E::custom(format_args!("has {number}; use {least} to {most}"));
    (least..=most).contains(&number).then_some(()).ok_or_else(complaint)
}

/// The limits are in hundredths.
fn number<'de, D: Deserializer<'de>, const LEAST: u32, const MOST: u32>(
    from: D,
) -> Result<f32, D::Error> {
    let number = f32::deserialize(from)?;
    within(number, LEAST as f32 / 100.0, MOST as f32 / 100.0).map(|()| number)
}

fn point<'de, D: Deserializer<'de>>(from: D) -> Result<[f32; 3], D::Error> {
    let point = <[f32; 3]>::deserialize(from)?;
    point.into_iter().try_for_each(|number| within(number, -400.0, 400.0)).map(|()| point)
}

fn near<'de, D: Deserializer<'de>>(from: D) -> Result<[f32; 3], D::Error> {
    let point = point(from)?;
    point
        .into_iter()
        .try_for_each(|number| within(number, -FIGURE_REACH, FIGURE_REACH))
        .map(|()| point)
}

fn worn<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Part>, D::Error> {
    let parts = few::<_, Part, 24>(from)?;
    let too_far = parts
        .iter()
        .flat_map(|part| [part.at, part.size].concat())
        .find(|metres| metres.abs() > FIGURE_REACH);
    too_far.map_or(Ok(parts), |metres| {
        Err(D::Error::custom(format_args!(
            "has a part that reaches {metres} m; use at most {FIGURE_REACH}"
        )))
    })
}

fn points<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<[f32; 3]>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Point(#[serde(deserialize_with = "point")] [f32; 3]);

    Ok(Vec::deserialize(from)?.into_iter().map(|Point(point)| point).collect())
}

fn size<'de, D: Deserializer<'de>>(from: D) -> Result<[f32; 3], D::Error> {
    let size = <[f32; 3]>::deserialize(from)?;
    size.into_iter().try_for_each(|number| within(number, 0.01, 40.0)).map(|()| size)
}

fn few<'de, D: Deserializer<'de>, T: Deserialize<'de>, const MOST: usize>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    match Vec::deserialize(from)? {
        list if list.len() > MOST => {
            Err(D::Error::custom(format_args!("has {}; use at most {MOST}", list.len())))
        }
        list => Ok(list),
    }
}

fn props<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Prop>, D::Error> {
    let props = Vec::<Prop>::deserialize(from)?;
    let shapes = |prop: &Prop| {
        let strewn: usize =
            [prop.on_ground, prop.on_edges, prop.far_off].map(usize::from).iter().sum();
        let twins = prop.parts.iter().filter(|part| part.mirrored).count();
        (prop.parts.len() + twins).max(1).saturating_mul(prop.at.len() + strewn)
    };
    match props.iter().map(shapes).fold(0, usize::saturating_add) {
        ..=MOST_SHAPES => Ok(props),
        count => Err(D::Error::custom(format_args!(
            "come to {count} shapes in all; use at most {MOST_SHAPES}"
        ))),
    }
}
