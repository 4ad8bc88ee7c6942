use std::fs;

use hexgeo::Hex;
use hexgeo::cli::{self, Failure};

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

#[cfg(unix)]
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
