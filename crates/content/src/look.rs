//! How fighters and arenas look and sound. None of it reaches the rules, their hash or a replay.
//!
//! `docs/looks.md` explains each field. Every limit is checked as a file is read.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// The most shapes in an arena's look, counting every twin in every copy of every prop.
const MOST_SHAPES: usize = 2000;
/// How large a part of a fighter's look may be, and how far off. Fighters never fade, so a larger
/// one could hide the fight.
const FIGHTER_REACH: f32 = 3.0;
/// The limit of each part of any other point, in metres.
const FURTHEST: f32 = 400.0;
const SMALLEST_PART: f32 = 0.01;
const LARGEST_PART: f32 = 40.0;
/// The most parts in each list of a fighter's look.
const MOST_PARTS: usize = 24;

/// How a fighter looks and sounds: `figures/NAME.ron`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FighterLook {
    format: u32,
    /// The colour of its head, limbs and tail.
    pub fur: Colour,
    /// How thick its limbs are, in metres.
    #[serde(deserialize_with = "number::<_, 1, 100>")]
    pub girth: f32,
    /// How long its ears are.
    #[serde(deserialize_with = "number::<_, 1, 100>")]
    pub ears: f32,
    /// Where its weapon's grip is at rest.
    #[serde(deserialize_with = "near_point")]
    pub grip: [f32; 3],
    /// Where its weapon's tip is at rest.
    #[serde(deserialize_with = "near_point")]
    pub tip: [f32; 3],
    /// What it wears on its head, placed from the neck.
    #[serde(default, deserialize_with = "fighter_parts")]
    pub head: Vec<Part>,
    /// Its torso, placed from the hip.
    #[serde(deserialize_with = "fighter_parts")]
    pub torso: Vec<Part>,
    /// Its weapon, upright, from the grip at height 0 to the tip at 1.
    #[serde(default, deserialize_with = "fighter_parts")]
    pub weapon: Vec<Part>,
    /// Its shield, placed from the shield's middle.
    #[serde(default, deserialize_with = "fighter_parts")]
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
    /// The sky's colours, from the top of the screen to the bottom.
    pub sky: [Colour; 3],
    /// The colour of the ground at height 0.
    pub floor: Colour,
    /// The colour of higher ground.
    pub raised: Colour,
    /// The colour of what is too steep to stand on.
    pub wall: Colour,
    /// The colour of the rim of all ground.
    pub edge: Colour,
    /// The colour of the direct light.
    pub sun: Colour,
    /// The direction that the direct light comes from.
    #[serde(deserialize_with = "point")]
    pub to_sun: [f32; 3],
    /// The colour of the light in the shade.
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

/// A piece of scenery, and where its copies stand.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    /// Its shapes, placed from its foot.
    pub parts: Vec<Part>,
    /// The exact spots where copies stand.
    #[serde(default, deserialize_with = "points")]
    pub at: Vec<[f32; 3]>,
    /// How many copies are scattered over the ground.
    #[serde(default)]
    pub on_ground: u8,
    /// How many copies are scattered along the ground's edges.
    #[serde(default)]
    pub on_edges: u8,
    /// How many copies stand on the crags around the arena.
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
    /// Flat-topped rocks.
    Mesas,
    /// Pointed mountains.
    Peaks,
    /// Round hills.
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
    /// Their velocity, in metres a second.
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
    /// Picks the chords and the melody.
    #[serde(default)]
    pub seed: u32,
}

/// When a fighter makes a sound of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Occasion {
    /// The fighter jumps.
    Jump,
    /// The fighter starts a move.
    Attack,
    /// The fighter hurts someone.
    Hit,
    /// The fighter is knocked out.
    Out,
}

/// Layers that sound together.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Noise {
    /// The layers, four at most.
    #[serde(deserialize_with = "short_list::<_, _, 4>")]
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
    /// Its pitch at the end, in hertz.
    #[serde(deserialize_with = "number::<_, 2_000, 1_200_000>")]
    pub to: f32,
    /// How long it lasts.
    #[serde(deserialize_with = "number::<_, 1, 140>")]
    pub seconds: f32,
    /// Its volume, from 0 to 1.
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
    if (least..=most).contains(&number) {
        Ok(())
    } else {
        Err(E::custom(format_args!("has {number}; use {least} to {most}")))
    }
}

/// Reads a number from `LEAST` to `MOST` hundredths.
fn number<'de, D: Deserializer<'de>, const LEAST: u32, const MOST: u32>(
    from: D,
) -> Result<f32, D::Error> {
    let number = f32::deserialize(from)?;
    within(number, LEAST as f32 / 100.0, MOST as f32 / 100.0).map(|()| number)
}

fn triple<'de, D: Deserializer<'de>>(from: D, least: f32, most: f32) -> Result<[f32; 3], D::Error> {
    let parts = <[f32; 3]>::deserialize(from)?;
    for part in parts {
        within(part, least, most)?;
    }
    Ok(parts)
}

fn point<'de, D: Deserializer<'de>>(from: D) -> Result<[f32; 3], D::Error> {
    triple(from, -FURTHEST, FURTHEST)
}

fn near_point<'de, D: Deserializer<'de>>(from: D) -> Result<[f32; 3], D::Error> {
    triple(from, -FIGHTER_REACH, FIGHTER_REACH)
}

fn fighter_parts<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Part>, D::Error> {
    let parts = short_list::<_, Part, MOST_PARTS>(from)?;
    let too_far = parts
        .iter()
        .flat_map(|part| [part.at, part.size].concat())
        .find(|metres| metres.abs() > FIGHTER_REACH);
    too_far.map_or(Ok(parts), |metres| {
        Err(D::Error::custom(format_args!(
            "has a part that reaches {metres} m; use at most {FIGHTER_REACH}"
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
    triple(from, SMALLEST_PART, LARGEST_PART)
}

fn short_list<'de, D: Deserializer<'de>, T: Deserialize<'de>, const MOST: usize>(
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
        let scattered: usize =
            [prop.on_ground, prop.on_edges, prop.far_off].map(usize::from).iter().sum();
        let twins = prop.parts.iter().filter(|part| part.mirrored).count();
        (prop.parts.len() + twins).max(1).saturating_mul(prop.at.len() + scattered)
    };
    match props.iter().map(shapes).fold(0, usize::saturating_add) {
        ..=MOST_SHAPES => Ok(props),
        count => Err(D::Error::custom(format_args!(
            "come to {count} shapes in all; use at most {MOST_SHAPES}"
        ))),
    }
}
