#pragma once

namespace celsmith {

/// If this program lies in a package, points its libraries at the data that came with them; they would look for it
/// where they were built. Call before the application object is made.
void adoptBundle();

/// Lets Japanese names show where the system has no font for them. Call once the application object is made.
void adoptBundledFont();

} // namespace celsmith
