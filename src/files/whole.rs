//! Files that appear whole or not at all.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file could not be written. Whatever had its name before is untouched.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: Box<dyn Error + Send + Sync>,
}

impl WriteError {
    /// Names the file that `cause` kept from being written.
    pub fn new(path: &Path, cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }
}

/// The first of `mirrorpond-0001`, `mirrorpond-0002` and so on that the current folder lacks.
pub fn unused_name(extension: &str) -> PathBuf {
    let name = |number| PathBuf::from(format!("mirrorpond-{number:04}.{extension}"));
    (1u64..).map(name).find(|path| !path.exists()).expect("no folder holds every number")
}

/// A file that takes its name only at [`commit`](Self::commit). Dropped sooner, it leaves nothing.
pub struct WholeFile {
    path: PathBuf,
    draft: BufWriter<NamedTempFile>,
}

impl WholeFile {
    /// Starts a draft beside `path`, so that a rename can put it in place.
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        if path.is_dir() {
            return Err(WriteError::new(path, "it is a folder"));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        // Opened as any new file is: tempfile's own would be readable by its owner alone.
        let draft = tempfile::Builder::new()
            .prefix(".mirrorpond-")
            .make_in(folder, |draft| std::fs::File::create_new(draft))
            .map_err(|cause| WriteError::new(path, cause))?;
        Ok(Self { path: path.to_owned(), draft: BufWriter::new(draft) })
    }

    /// Puts the finished file in place.
    pub fn commit(self) -> Result<(), WriteError> {
        let failed = |cause: io::Error| WriteError::new(&self.path, cause);
        let draft = self.draft.into_inner().map_err(|error| failed(error.into_error()))?;
        draft.as_file().sync_all().map_err(failed)?;
        draft.persist(&self.path).map_err(|error| failed(error.error))?;
        Ok(())
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_commit_and_a_dropped_draft_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("picture");
        std::fs::write(&path, "old").unwrap();

        let mut abandoned = WholeFile::create(&path).unwrap();
        abandoned.write_all(b"half").unwrap();
        drop(abandoned);
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);

        let mut finished = WholeFile::create(&path).unwrap();
        finished.write_all(b"new").unwrap();
        finished.commit().unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"new");
    }
}
