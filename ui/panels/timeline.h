#pragma once

#include "ui/document/document.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace celsmith {

/// Chooses a clip, and plays or scrubs it. Hidden while the model has none.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Document& document);

private:
    float duration() const;

    Document& m_document;
    QTimer m_ticker;
    QElapsedTimer m_clock;
};

} // namespace celsmith
