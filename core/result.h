#pragma once

#include <QString>

#include <expected>

namespace celsmith {

/// A value, or one line for the user that names the file, the place and the cause.
template <typename T = void>
using Result = std::expected<T, QString>;

inline std::unexpected<QString> failure(QString message) {
    return std::unexpected(std::move(message));
}

} // namespace celsmith
