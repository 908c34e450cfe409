fn main() {
    // `sqlx::migrate!` embeds the folder but cannot tell Cargo to watch it.
    println!("cargo:rerun-if-changed=migrations");
}
