//! A circle with points on it, and Sprouts.

use std::f64::consts::TAU;

use playcount::games::sprouts;

use super::{Picture, Role, Scene, piece_role, wrap};
use crate::play::formats::Side;

/// A circle with points on it, measured in dots, which are about square.
pub struct Ring {
    centre: (f64, f64),
    radius: f64,
    points: usize,
}

impl Ring {
    /// The largest that leaves a row above and below and `margin` columns at each side, if its
    /// points then get room for their labels. One that scrolls is just large enough for them.
    pub fn inside(scene: &Scene, height: usize, margin: usize, points: usize) -> Option<Self> {
        let most = scene.width.checked_sub(2 * margin + 2)?.min(2 * height.checked_sub(3)?) as f64;
        let least = (points * (2 * margin - 2)) as f64 / TAU;
        let radius = most.min(if scene.scrolls { least.ceil().max(12.0) } else { 40.0 });
        let centre = (radius + 2.0 * margin as f64 + 1.0, radius + 6.0);
        (radius >= least).then_some(Self { centre, radius, points })
    }

    /// The sine and cosine of a point's angle, from the top and clockwise.
    fn bearing(&self, point: f64) -> (f64, f64) {
        (TAU * point / self.points as f64).sin_cos()
    }

    fn at(&self, point: f64) -> (f64, f64) {
        let (sin, cos) = self.bearing(point);
        (self.centre.0 + self.radius * sin, self.centre.1 - self.radius * cos)
    }

    pub fn cell(&self, point: usize) -> (usize, usize) {
        let (x, y) = self.at(point as f64);
        (x.round() as usize / 2, y.round() as usize / 4)
    }

    /// Names a point from outside: a row above or below it, or `reach` columns to its side.
    pub fn label(&self, picture: &mut Picture, point: usize, reach: usize, text: &str, role: Role) {
        let ((x, y), (sin, cos)) = (self.cell(point), self.bearing(point as f64));
        let x = x.saturating_add_signed((reach as f64 * sin).round() as isize);
        let y = y.saturating_add_signed(-(0.9 * cos).round() as isize);
        picture.put_centred(x, y, text, role);
    }

    pub fn outline(&self) -> Picture {
        let mut picture = Picture::default();
        let steps = (3.0 * self.radius) as usize;
        for step in 0..steps {
            let (x, y) = self.at((step * self.points) as f64 / steps as f64);
            picture.dot(x.round() as usize, y.round() as usize, Role::Border);
        }
        picture
    }

    pub fn chord(&self, picture: &mut Picture, ends: [u64; 2], role: Role) {
        let [from, to] = ends.map(|point| self.at(point as f64));
        let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).ceil().max(1.0);
        for share in (0..=steps as usize).map(|step| step as f64 / steps) {
            let between = |from: f64, to: f64| (from + share * (to - from)).round() as usize;
            picture.dot(between(from.0, to.0), between(from.1, to.1), role);
        }
    }

    /// The stroke across the middle of a chord, which gives each side its new end.
    fn notch(&self, picture: &mut Picture, ends: [u64; 2], role: Role) {
        let [from, to] = ends.map(|point| self.at(point as f64));
        let (across, down) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
        let symbol = if across.max(down) > 2.0 * across.min(down) { '┼' } else { '╳' };
        let cell = |share: f64| {
            let between = |from: f64, to: f64| (from + share * (to - from)).round() as usize;
            (between(from.0, to.0) / 2, between(from.1, to.1) / 4)
        };
        // A short chord runs along the rim, where a point would hide its middle.
        let is_free = |place: &(usize, usize)| (0..self.points).all(|it| self.cell(it) != *place);
        let places = [0.5, 0.4, 0.6, 0.3, 0.7].map(cell);
        let (x, y) = places.into_iter().find(is_free).unwrap_or(places[0]);
        picture.set(x, y, symbol, role);
    }
}

pub fn sprouts(scene: &Scene) -> Option<Picture> {
    let circle = scene.position::<sprouts::Sprouts>()?;
    // Finding the regions takes time in proportion, on every frame.
    let notches = usize::try_from(circle.notches()).ok().filter(|&notches| notches <= 10_000)?;
    let regions = circle.regions();
    let names = regions.iter().rev().map(|ends| {
        format!("{{{}}}", ends.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
    });
    let names: Vec<String> = names.collect();
    let legend = match names.is_empty() {
        true => vec!["no two ends share a region".into()],
        false => wrap(&format!("regions: {}", names.join(" ")), scene.line),
    };
    let height = scene.height.saturating_sub(legend.len());
    let Some(ring) = Ring::inside(scene, height, 4, notches) else {
        return scene.listed(names.into_iter().map(|name| (name, Role::Body)));
    };

    let mut picture = ring.outline();
    let mut curves = Vec::new();
    for (low, high) in circle.joined() {
        let joins = |mv: &sprouts::Move| mv.ends() == (low, high);
        let turn = scene.game.turns().iter().find(|it| it.mv.downcast_ref().is_some_and(joins));
        let role = match turn.map(|turn| turn.side) {
            Some(Side::Person) => Role::Person,
            Some(Side::Computer) => Role::Computer,
            None => Role::Muted,
        };
        curves.push(([low - 1, high - 1], role));
    }
    let chosen = scene.previewed::<sprouts::Move>().map(|mv| <[u64; 2]>::from(mv.ends()));
    curves.extend(chosen.map(|ends| (ends.map(|end| end - 1), Role::Flame)));
    curves.iter().for_each(|&(ends, role)| ring.chord(&mut picture, ends, role));
    // After all the chords, so that none of them hides a notch.
    curves.iter().for_each(|&(ends, role)| ring.notch(&mut picture, ends, role));
    for (point, end) in (0..notches).zip(1u64..) {
        let is_live = regions.iter().any(|ends| ends.contains(&end));
        let role =
            piece_role(chosen.is_some_and(|ends| ends.contains(&end)), is_live, Role::Takeable);
        let (x, y) = ring.cell(point);
        picture.set(x, y, '●', role);
        ring.label(&mut picture, point, 3, &end.to_string(), role);
    }
    Some(picture.above(0, &Picture::of_text(&legend.join("\n"), Role::Muted)))
}
