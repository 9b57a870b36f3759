#pragma once

#include <QString>

#include <expected>
#include <functional>

namespace celsmith {

struct Error {
    enum class Kind {
        Other,
        Cancelled,
        Wiring,       ///< Wires that cannot be made, or that no shader can follow.
        Limit,        ///< A look with more of something than can be drawn.
        MissingImage, ///< One of the look's own, which shows as white.
        MissingNode,  ///< One of someone's own that is not installed, and so is left out of the picture.
        ModelDiffers, ///< The look names what the model lacks, or the model holds what cannot be shown.
    };

    template <std::convertible_to<QString> Text>
    Error(Text&& message, Kind kind = Kind::Other, QString node = {}) // NOLINT(google-explicit-constructor)
        : message(std::forward<Text>(message)), kind(kind), node(std::move(node)) {}

    QString message; ///< One line for the user, which names the file, the place and the cause.
    Kind kind;
    QString node; ///< The one at fault, if any.

    bool operator==(const Error&) const = default;
};

template <typename T = void>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> failure(Error error) {
    return std::unexpected(std::move(error));
}

inline Error cancellation() {
    return {"cancelled", Error::Kind::Cancelled};
}

/// For a step on the program's own data, where a failure is a bug.
template <typename T>
T orAbort(Result<T> result) {
    if (!result) {
        qFatal("%s", qPrintable(result.error().message));
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

/// Told the fraction done, from 0 to 1. Gives false to cancel.
using Progress = std::function<bool(double)>;

} // namespace celsmith
