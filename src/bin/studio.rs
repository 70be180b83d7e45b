fn main() {
    sproing_site::start_studio();
}
