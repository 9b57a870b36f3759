#pragma once

#include "ui/tasks/files.h"

namespace celsmith {

/// Opens the files that macOS sends from Finder and the Dock, where other systems pass an argument.
class OpenRequests : public QObject {
public:
    explicit OpenRequests(Files& files);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Files& m_files;
};

} // namespace celsmith
