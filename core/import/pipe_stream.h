#pragma once

#include <QImage>
#include <QMap>
#include <QStringList>

#include <optional>
#include <ranges>

namespace celsmith {

/// Sends values down a pipe, or receives them, by one description of each type: `stream(a, b, c)`.
/// A type of ours that is more than plain bytes gives its fields through an overload of `transfer(stream, value)`.
template <typename Pipe, bool Sends>
class PipeStream {
public:
    static constexpr bool sends = Sends;

    explicit PipeStream(Pipe& pipe) : m_pipe(pipe) {}

    void operator()(auto&... values) { (pass(values), ...); }

    template <typename T>
    T receive() {
        T value{};
        pass(value);
        return value;
    }
    void send(auto... values) { (*this)(values...); }

private:
    void passBytes(const void* bytes, size_t size) {
        if constexpr (sends) {
            m_pipe.write(bytes, size);
        } else {
            m_pipe.read(const_cast<void*>(bytes), size);
        }
    }

    template <typename T>
    void pass(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            passBytes(static_cast<const void*>(&value), sizeof(T));
        } else if constexpr (std::ranges::contiguous_range<T>) {
            passList(value);
        } else {
            transfer(*this, value);
        }
    }

    template <typename List>
    void passList(List& list) {
        auto size = list.size();
        pass(size);
        if constexpr (!sends) {
            list.resize(size);
        }
        using Item = std::ranges::range_value_t<List>;
        if constexpr (std::is_trivially_copyable_v<Item>) {
            passBytes(std::as_const(list).data(), size_t(size) * sizeof(Item));
        } else {
            std::ranges::for_each(list, [this](Item& item) { pass(item); });
        }
    }

    template <typename First, typename Second>
    void pass(std::pair<First, Second>& pair) {
        (*this)(pair.first, pair.second);
    }

    template <typename T>
    void pass(std::optional<T>& value) {
        bool isSet = value.has_value();
        pass(isSet);
        if (isSet) {
            pass(sends ? *value : value.emplace());
        }
    }

    template <typename Value>
    void pass(QMap<QString, Value>& map) {
        QStringList keys = map.keys();
        pass(keys);
        for (const QString& key : std::as_const(keys)) {
            pass(map[key]);
        }
    }

    /// Its pixels and nothing else. A pipe may have its own way with them.
    void pass(QImage& image) {
        QSize size = image.size();
        QImage::Format format = image.format();
        (*this)(size, format);
        if constexpr (requires { m_pipe.passPixels(image, size, format); }) {
            m_pipe.passPixels(image, size, format);
        } else {
            if constexpr (!sends) {
                image = QImage(size, format);
                if (image.isNull() && !size.isEmpty()) {
                    throw std::bad_alloc();
                }
            }
            passBytes(image.constBits(), size_t(image.sizeInBytes()));
        }
    }

    Pipe& m_pipe;
};

template <typename Pipe>
using Sender = PipeStream<Pipe, true>;
template <typename Pipe>
using Receiver = PipeStream<Pipe, false>;

} // namespace celsmith
