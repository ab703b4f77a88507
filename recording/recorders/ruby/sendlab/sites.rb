# frozen_string_literal: true

module Sendlab
  # The calls of one selector on one line, with a step for each chain and owner that they have met.
  class Site
    attr_reader :name

    def initialize(name)
      @name = name
      @version = 0
      @steps = {}.compare_by_identity
    end

    def steps(chain, version)
      @steps.clear if version != @version
      @version = version
      @steps[chain] ||= {}.compare_by_identity
    end
  end

  # Finds sites, and names them as recording/import/sources.h says.
  class Sites
    def initialize
      @sites = {}
      @folder = File.join(Dir.pwd, '').b
    rescue SystemCallError
      @folder = ''
    end

    def at(origin, selector)
      path, line = origin ? [origin.path.to_s, origin.lineno] : ['', 0]
      on_line = (@sites[path] ||= {})[line] ||= {}
      on_line[selector] ||= Site.new(name(selector, origin&.base_label.to_s, path, line))
    end

    private

    def name(selector, function, path, line)
      parts = [selector.to_s, function, path.b.delete_prefix(@folder)]
      "#{parts.map { |part| part.b.tr(';', ',') }.join(';')}:#{line}"
    end
  end
end
