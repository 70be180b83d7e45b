fn main() {
    sproing_site::start_things();
}
