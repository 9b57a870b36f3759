#include "ui/shell/open_requests.h"

#include <QCoreApplication>
#include <QFileOpenEvent>

namespace celsmith {

OpenRequests::OpenRequests(Files& files) : m_files(files) {
    QCoreApplication::instance()->installEventFilter(this);
}

bool OpenRequests::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::FileOpen) {
        return false;
    }
    m_files.open(static_cast<QFileOpenEvent*>(event)->file());
    return true;
}

} // namespace celsmith
