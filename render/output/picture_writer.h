#pragma once

#include "core/base/result.h"

#include <QFuture>
#include <QImage>
#include <QThreadPool>

#include <deque>

namespace celsmith {

/// Encodes and writes pictures on other threads while the next is drawn. On a GPU, that takes longer than drawing.
class PictureWriter {
public:
    /// Waits if too many are under way, and then fails if one of those did. `mark` may add text to the picture.
    Result<> write(const QImage& picture, const QString& path, void (*mark)(QImage&) = nullptr);
    Result<> finish() { return waitUntilAtMost(0); }

private:
    Result<> waitUntilAtMost(size_t count);

    QThreadPool m_threads;
    std::deque<QFuture<Result<>>> m_underWay;
};

} // namespace celsmith
