//! An arena of any size, for the benchmarks.

/// The file of an arena with `solids` in all: a floor, and blocks and pillars of several heights in
/// a spiral on it.
pub fn pillar_arena(solids: u32) -> String {
    let radius_of = |number: u32| 3.0 + 1.6 * f64::from(number).sqrt();
    let pillar = |number: u32| {
        let (z, x) = (f64::from(number) * 2.4).sin_cos();
        let (x, z, height) = (x * radius_of(number), z * radius_of(number), 1 + number % 3);
        let center = format!("({x:.2}, {}, {z:.2})", f64::from(height) / 2.0);
        match number % 2 {
            0 => format!("Cylinder(center: {center}, radius: 0.5, height: {height}),\n"),
            _ => format!(
                "Box(center: {center}, size: (1, {height}, 1), degrees: (0, {number}, 0)),\n"
            ),
        }
    };
    let reach = radius_of(solids) as u32 + 3;
    let (floor, bound) = (2 * reach, reach + 8);
    format!(
        "(format: 1, bounds: (min: (-{bound}, -7, -{bound}), max: ({bound}, 30, {bound})),
        spawns: [(at: (-2, 0, 0), facing: (1, 0)), (at: (2, 0, 0), facing: (-1, 0)),
            (at: (0, 0, -2), facing: (0, 1)), (at: (0, 0, 2), facing: (0, -1))],
        solids: [Box(center: (0, -1, 0), size: ({floor}, 2, {floor})),\n{}])",
        (1..solids).map(pillar).collect::<String>()
    )
}
