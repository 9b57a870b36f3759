#pragma once

namespace celsmith {

inline constexpr auto lookFormatName = "celsmith-look";
inline constexpr int lookFormatVersion = 1;

} // namespace celsmith
