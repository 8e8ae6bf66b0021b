// Linked into the sanitized viewer. Unloading the GL driver at exit would orphan what its globals
// still point to, and LeakSanitizer would report that as ours.
int dlclose(void *library);

int dlclose(void *library) {
    (void)library;
    return 0;
}
