#pragma once

namespace celsmith {

inline constexpr auto lookFormatName = "celsmith-look";
inline constexpr int lookFormatVersion = 2;
inline constexpr int largestLookFile = 64 << 20;

} // namespace celsmith
