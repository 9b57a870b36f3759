#include "core/compile/portable/tokens.h"

#include <QRegularExpression>

namespace celsmith {

Tokens::Tokens(QString file, const QString& source) : m_file(std::move(file)) {
    // The groups are in the order of the kinds.
    static const QRegularExpression pattern(
        R"(([A-Za-z_]\w*)|((?:\d+(?:\.\d*)?|\.\d+)(?:e-?\d+)?u?)|(//.*|\+\+|&&|\|\||<<|>>|[-+*/<>=!]=|\S))");
    int line = 0;
    QStringList linesAbove;
    for (QString text : source.split('\n')) {
        ++line;
        text.remove('\r');
        if (text.trimmed().isEmpty()) {
            linesAbove << QString();
        }
        bool beginsLine = true;
        for (const auto& match : pattern.globalMatch(text)) {
            if (match.capturedView().startsWith(u"//")) {
                linesAbove << match.captured();
            } else {
                m_tokens.push_back({Token::Kind(match.lastCapturedIndex() - 1), match.captured(), line,
                                    std::exchange(beginsLine, false) ? int(match.capturedStart()) : 0,
                                    std::exchange(linesAbove, {})});
            }
        }
    }
    m_tokens.push_back({Token::Kind::End, "the end of the file", line});
}

const Token& Tokens::take() {
    const Token& token = peek();
    if (token.kind == Token::Kind::End) {
        fail(token, "the file ends within a function");
    }
    ++position;
    return token;
}

bool Tokens::accept(const QString& text) {
    const bool isNext = peek().text == text;
    position += size_t(isNext);
    return isNext;
}

void Tokens::expect(const QString& text) {
    if (!accept(text)) {
        fail(peek(), QString("expected \"%1\", not \"%2\"").arg(text, peek().text));
    }
}

void Tokens::fail(const Token& at, const QString& cause) const {
    throw SourceError{placeOf(at) + ": " + cause};
}

} // namespace celsmith
