#pragma once

#include <QString>

#include <expected>
#include <functional>

namespace celsmith {

/// A value, or one line for the user that names the file, the place and the cause.
template <typename T = void>
using Result = std::expected<T, QString>;

inline std::unexpected<QString> failure(QString message) {
    return std::unexpected(std::move(message));
}

/// Told the fraction done, from 0 to 1. Gives false to cancel.
using Progress = std::function<bool(double)>;
inline constexpr auto cancelledMessage = "cancelled";

} // namespace celsmith
