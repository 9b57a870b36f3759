#pragma once

#include <QString>

#include <stdexcept>

namespace celsmith {

/// How a reader refuses a file. `cause` is for the user.
[[noreturn]] inline void refuse(const QString& cause) {
    throw std::runtime_error(cause.toStdString());
}

inline void require(bool holds, const char* cause) {
    if (!holds) {
        refuse(cause);
    }
}

} // namespace celsmith
