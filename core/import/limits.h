#pragma once

#include <QFileInfo>

#include <chrono>

namespace celsmith {

inline constexpr size_t mostTriangles = 50'000'000;
inline constexpr size_t mostObjects = 1'000'000;

/// The longest that one step of reading may take.
inline std::chrono::seconds patienceFor(const QString& path) {
    constexpr qint64 slowestBytesASecond = 200'000;
    return std::chrono::seconds(60 + QFileInfo(path).size() / slowestBytesASecond);
}

} // namespace celsmith
