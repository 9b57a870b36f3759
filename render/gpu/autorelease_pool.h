#pragma once

#include <QtGlobal>

#ifdef Q_OS_DARWIN
// NOLINTBEGIN(readability-identifier-naming): the Objective-C runtime's, which `@autoreleasepool` compiles to.
extern "C" void* objc_autoreleasePoolPush();
extern "C" void objc_autoreleasePoolPop(void* pool);
// NOLINTEND(readability-identifier-naming)
#endif

namespace celsmith {

/// Frees what Metal made in its scope. Without one, a thread with no event loop keeps every frame's command buffers.
class [[maybe_unused]] AutoreleasePool {
#ifdef Q_OS_DARWIN
public:
    AutoreleasePool() = default;
    ~AutoreleasePool() { objc_autoreleasePoolPop(m_pool); }
    Q_DISABLE_COPY_MOVE(AutoreleasePool)

private:
    void* m_pool = objc_autoreleasePoolPush();
#endif
};

} // namespace celsmith
