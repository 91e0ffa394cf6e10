//! A rectangle of anything, a value a pixel.

use std::ops::{Index, IndexMut};

/// Rows of values from the top down. Coordinates are `(column, row)`, signed so that a brush may
/// run off the edge.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    width: i32,
    height: i32,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// A grid with `value` everywhere.
    pub fn filled(width: i32, height: i32, value: T) -> Self {
        Self { width, height, cells: vec![value; width as usize * height as usize] }
    }

    /// A grid with `value(column, row)` at each place.
    pub fn from_fn(width: i32, height: i32, mut value: impl FnMut(i32, i32) -> T) -> Self {
        let mut cells = Vec::with_capacity(width as usize * height as usize);
        for row in 0..height {
            cells.extend((0..width).map(|column| value(column, row)));
        }
        Self { width, height, cells }
    }

    /// A grid of the same size, with `change` made to every value.
    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid {
            width: self.width,
            height: self.height,
            cells: self.cells.iter().copied().map(change).collect(),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Every value, row after row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The same, to change.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// The value at a place, if that is inside.
    #[inline]
    pub fn get(&self, column: i32, row: i32) -> Option<T> {
        self.holds(column, row).then(|| self[(column, row)])
    }

    /// Sets a place, if that is inside.
    #[inline]
    pub fn set(&mut self, column: i32, row: i32, value: T) {
        if self.holds(column, row) {
            self[(column, row)] = value;
        }
    }

    /// One row.
    #[inline]
    pub fn row(&self, row: i32) -> &[T] {
        &self.cells[self.offset(0, row)..][..self.width as usize]
    }

    /// Every `(column, row, value)`, row after row.
    pub fn places(&self) -> impl Iterator<Item = (i32, i32, T)> {
        (0..self.height).flat_map(move |row| {
            (0..).zip(self.row(row)).map(move |(column, &value)| (column, row, value))
        })
    }

    /// The same grid less its first `rows`.
    pub fn without_top(mut self, rows: i32) -> Self {
        self.cells.drain(..self.offset(0, rows));
        self.height -= rows;
        self
    }

    #[inline]
    fn holds(&self, column: i32, row: i32) -> bool {
        (column as u32) < self.width as u32 && (row as u32) < self.height as u32
    }

    #[inline]
    fn offset(&self, column: i32, row: i32) -> usize {
        row as usize * self.width as usize + column as usize
    }
}

impl<T: Copy> Index<(i32, i32)> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, (column, row): (i32, i32)) -> &T {
        &self.cells[self.offset(column, row)]
    }
}

impl<T: Copy> IndexMut<(i32, i32)> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, (column, row): (i32, i32)) -> &mut T {
        let offset = self.offset(column, row);
        &mut self.cells[offset]
    }
}
