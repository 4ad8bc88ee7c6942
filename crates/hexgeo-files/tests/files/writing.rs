//! A file is written whole or not at all, and a pipe directly.

use std::fs;
use std::io::Read;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, chown, symlink};
use std::path::Path;

use hexgeo::Hex;
use hexgeo_files::cli::{self, Failure, write_file};

#[test]
fn a_dangling_link_gets_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    symlink("real", &link).unwrap();
    write_file(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(folder.path().join("real")).unwrap(), b"new");
}

#[test]
fn a_file_keeps_its_owner_and_is_never_cut_short_under_another_name() {
    let folder = tempfile::tempdir().unwrap();
    let [one, other, owned] = ["one", "other", "owned"].map(|name| folder.path().join(name));
    fs::write(&one, "the old text").unwrap();
    fs::hard_link(&one, &other).unwrap();
    write_file(&one, "new").unwrap();
    assert_eq!(fs::read(&one).unwrap(), b"new");
    assert_eq!(fs::read(&other).unwrap(), b"the old text");

    fs::write(&owned, "old").unwrap();
    // Only root can give a file away; anyone else tries this on a file of their own.
    let _ = chown(&owned, Some(4321), Some(4321));
    let owner = |file: fs::Metadata| (file.uid(), file.gid());
    let before = owner(owned.metadata().unwrap());
    write_file(&owned, "new").unwrap();
    assert_eq!(owner(owned.metadata().unwrap()), before);
}

#[test]
fn a_pipe_gets_the_bytes() {
    let (mut reader, writer) = std::io::pipe().unwrap();
    write_file(Path::new(&format!("/dev/fd/{}", writer.as_raw_fd())), "new").unwrap();
    let mut read = [0; 3];
    reader.read_exact(&mut read).unwrap();
    assert_eq!(&read, b"new");
}

#[test]
fn a_failure_names_the_users_file_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let circle = folder.path().join("circle");
    symlink("circle", &circle).unwrap();
    for path in [circle, folder.path().join("n".repeat(300))] {
        let Err(Failure::Input(message)) = write_file(&path, "new") else { panic!("{path:?}") };
        assert!(message.starts_with(&format!("cannot write {}: ", path.display())), "{message}");
        assert_eq!(message.matches(folder.path().to_str().unwrap()).count(), 1);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_is_replaced_whole_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/map.json");
    for content in ["a longer first version", "second"] {
        cli::write_file(&path, content).unwrap();
        assert_eq!(cli::read_file(&path, 100).unwrap(), content.as_bytes());
    }
    assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    assert!(matches!(cli::read_file(&path, 5), Err(Failure::Reported)));
    assert!(matches!(cli::write_file(folder.path(), "x"), Err(Failure::Input(_))));
}

#[test]
fn links_and_permissions_survive_a_write() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    cli::write_file(&link, "new").unwrap();
    assert_eq!(fs::read_to_string(&real).unwrap(), "new");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn seed_ranges_include_both_ends() {
    assert_eq!(["1..3", "1..=3", "7"].map(cli::parse_seeds), [Ok(1..=3), Ok(1..=3), Ok(7..=7)]);
    assert_eq!(cli::parse_seeds("9..2").unwrap_err(), "the range is empty; did you mean 2..9?");
    assert!(["", "1..", "-1..2", "a..b"].iter().all(|text| cli::parse_seeds(text).is_err()));
    assert_eq!(cli::parse_hex("(-2, 1)"), Ok(Hex::new(-2, 1)));
    assert!(cli::parse_hex("2147483647,0").is_err());
}
